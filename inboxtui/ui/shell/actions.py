"""Actions that are not about one pane."""

from inboxtui.ui.registry import Action, Feature

FEATURE = Feature(
    scopes={
        "app": "Everywhere",
        "main": "Panes and screens",
        "list": "Lists",
        "page": "Other screens",
        "dialog": "Dialogs",
        "field": "Text fields in dialogs",
    },
    actions=(
        Action("app.undo", "u", "Undo the last change", footer="undo", run="inboxtui.ui.shell.commands:undo"),
        Action("app.help", "? f1", "Show the keys", footer="help", run="inboxtui.ui.shell.help:show_help"),
        Action("app.palette", ": ctrl+p", "Find a command by name", run="inboxtui.ui.shell.commands:palette"),
        Action("app.theme", "ctrl+t", "Switch theme", run="inboxtui.ui.shell.commands:next_theme"),
        Action("app.quit", "q ctrl+c", "Quit", footer="quit", run="inboxtui.ui.shell.commands:leave"),
        Action("main.queue", "1", "Go to the queue"),
        Action("main.mailboxes", "2", "Go to the mailboxes"),
        Action("main.messages", "3", "Go to the message list"),
        Action("main.reader", "4", "Go to the reader"),
        Action("main.next_pane", "tab", "Go to the next pane"),
        Action("main.previous_pane", "shift+tab", "Go to the previous pane"),
        Action("main.zoom", "z", "Zoom the pane in or out"),
        Action("main.back", "escape", "Back out: selection, filter, zoom, pane"),
        Action("main.check", "ctrl+r", "Check for new mail now", run="inboxtui.ui.shell.commands:check_mail"),
        Action("main.problems", "!", "Show problems and failed mail", run="inboxtui.ui.shell.problems:show_problems"),
        Action("list.down", "j down", "Move down"),
        Action("list.up", "k up", "Move up"),
        Action("list.page_down", "pagedown ctrl+d", "Move a page down"),
        Action("list.page_up", "pageup ctrl+u", "Move a page up"),
        Action("list.first", "g home", "Go to the top"),
        Action("list.last", "G end", "Go to the bottom"),
        Action("page.close", "escape", "Go back", footer="back"),
        Action("dialog.cancel", "escape ctrl+c", "Cancel"),
        Action("field.confirm", "enter", "Confirm"),
        Action("field.next", "down ctrl+n", "Next choice"),
        Action("field.previous", "up ctrl+p", "Previous choice"),
    ),
)
