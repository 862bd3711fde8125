"""Actions of the mail panes, and those for whichever mail is at hand."""

from typing import TYPE_CHECKING

from inboxtui.translation import N_
from inboxtui.ui.keys.registry import Action, Feature, OnDemand

if TYPE_CHECKING:
    from inboxtui.ui.mail import (
        archive,
        attachments,
        changes,
        commands,
        mailbox_tree,
        message_list,
        reader,
        replies,
        skipped,
    )
    from inboxtui.ui.queue import decisions
else:
    archive = OnDemand("inboxtui.ui.mail.archive")
    attachments = OnDemand("inboxtui.ui.mail.attachments")
    changes = OnDemand("inboxtui.ui.mail.changes")
    commands = OnDemand("inboxtui.ui.mail.commands")
    mailbox_tree = OnDemand("inboxtui.ui.mail.mailbox_tree")
    message_list = OnDemand("inboxtui.ui.mail.message_list")
    reader = OnDemand("inboxtui.ui.mail.reader")
    skipped = OnDemand("inboxtui.ui.mail.skipped")
    replies = OnDemand("inboxtui.ui.mail.replies")
    decisions = OnDemand("inboxtui.ui.queue.decisions")

FEATURE = Feature(
    scopes={
        "mail": N_("Any candidate or mail"),
        "mailboxes": N_("Mailboxes"),
        "messages": N_("Message list"),
        "reader": N_("Reader"),
        "skipped": N_("Skipped mail"),
        "sweep": N_("Archiving what gave nothing"),
        "attachment": N_("An attachment"),
    },
    actions=(
        Action(
            "queue.accept_archive",
            "Y",
            N_("Accept, and archive the mail"),
            lambda here: archive.decide_and_archive(here, decisions.accept),
        ),
        Action(
            "queue.dismiss_archive",
            "D",
            N_("Dismiss, and archive the mail"),
            lambda here: archive.decide_and_archive(here, decisions.dismiss),
        ),
        Action(
            "queue.done_archive",
            "a",
            N_("Mark as done, and archive the mail"),
            lambda here: archive.decide_and_archive(here, decisions.finish),
            footer=N_("done, archive"),
        ),
        Action(
            "mail.reply",
            "b",
            N_("Write back: a reply or a follow-up, saved as a draft"),
            lambda here: replies.reply(here),
        ),
        Action(
            "mail.attachments", "p", N_("Read or save an attachment"), lambda here: attachments.open_attachment(here)
        ),
        Action(
            "mail.unsubscribe",
            "M",
            N_("Unsubscribe: show the link, or draft the mail"),
            lambda here: replies.unsubscribe(here),
        ),
        Action(
            "main.sweep",
            "Z",
            N_("Archive all the mail that gave nothing, from a list"),
            lambda here: archive.sweep(here),
        ),
        Action("mail.add", "n", N_("Make a candidate from this mail"), lambda here: commands.add_candidate(here)),
        Action("mail.mute", "m", N_("Mute the sender"), lambda here: commands.mute_sender(here)),
        Action(
            "mail.extract", "X", N_("Run this mail through extraction again"), lambda here: commands.extract_again(here)
        ),
        Action("main.skipped", "S", N_("Show recently skipped mail"), lambda here: skipped.show_skipped(here)),
        Action(
            "mailboxes.open",
            "enter l right",
            N_("Open the mailbox"),
            lambda here: here.nearest(mailbox_tree.MailboxTree).action_open(),
            footer=N_("open"),
        ),
        Action(
            "messages.read",
            "enter",
            N_("Read the mail"),
            lambda here: here.nearest(message_list.MessageList).action_read(),
            footer=N_("read"),
        ),
        Action(
            "messages.archive",
            "a",
            N_("Archive"),
            lambda here: changes.archive(here),
            footer=N_("archive"),
        ),
        Action(
            "messages.trash",
            "d delete",
            N_("Move to Trash"),
            lambda here: changes.trash(here),
            footer=N_("trash"),
        ),
        Action(
            "messages.move",
            "v",
            N_("Move to a mailbox"),
            lambda here: changes.move(here),
            footer=N_("move"),
        ),
        Action(
            "messages.mark",
            "r",
            N_("Mark as read or unread"),
            lambda here: changes.mark(here),
            footer=N_("read/unread"),
        ),
        Action(
            "messages.flag",
            "f",
            N_("Flag or unflag"),
            lambda here: changes.flag(here),
            footer=N_("flag"),
        ),
        Action(
            "messages.search",
            "/",
            N_("Search on the server"),
            lambda here: here.nearest(message_list.MessageList).action_search(),
            footer=N_("search"),
        ),
        Action(
            "messages.select",
            "space",
            N_("Select or unselect"),
            lambda here: here.nearest(message_list.MessageList).action_select(),
            footer=N_("select"),
        ),
        Action(
            "reader.close",
            "enter",
            N_("Back to the list"),
            lambda here: here.nearest(reader.ReaderPane).action_close(),
            footer=N_("back"),
        ),
        Action(
            "reader.next",
            "l right",
            N_("Read the next one"),
            lambda here: here.nearest(reader.ReaderPane).action_next(),
            footer=N_("next"),
        ),
        Action(
            "reader.previous",
            "h left",
            N_("Read the previous one"),
            lambda here: here.nearest(reader.ReaderPane).action_previous(),
        ),
        Action(
            "reader.onward",
            "space",
            N_("Scroll a page down"),
            lambda here: here.nearest(reader.ReaderPane).action_onward(),
        ),
        Action(
            "reader.links",
            "o",
            N_("Copy a link's target"),
            lambda here: here.nearest(reader.ReaderPane).action_links(),
            footer=N_("links"),
        ),
        Action(
            "reader.reply",
            "b",
            N_("Write back: a reply or a follow-up, saved as a draft"),
            lambda here: replies.reply(here),
            footer=N_("reply"),
        ),
        Action(
            "reader.attachments",
            "p",
            N_("Read or save an attachment"),
            lambda here: attachments.open_attachment(here),
            footer=N_("attachments"),
        ),
        Action(
            "sweep.archive",
            "a y",
            N_("Archive the ticked mail"),
            lambda here: here.nearest(archive.Spent).action_archive(),
            footer=N_("archive ticked"),
        ),
        Action(
            "sweep.tick",
            "space x",
            N_("Tick or untick"),
            lambda here: here.nearest(archive.Spent).action_tick(),
            footer=N_("tick"),
        ),
        Action(
            "sweep.tick_all",
            "V",
            N_("Tick or untick all"),
            lambda here: here.nearest(archive.Spent).action_tick_all(),
            footer=N_("all"),
        ),
        Action(
            "sweep.read",
            "enter",
            N_("Read the mail"),
            lambda here: here.nearest(archive.Spent).action_read(),
            footer=N_("read"),
        ),
        Action(
            "sweep.unsubscribe",
            "M",
            N_("Unsubscribe: show the link, or draft the mail"),
            lambda here: replies.unsubscribe(here),
            footer=N_("unsubscribe"),
        ),
        Action("sweep.mute", "m", N_("Mute the sender"), lambda here: commands.mute_sender(here)),
        Action(
            "attachment.save",
            "s",
            N_("Save the attachment"),
            lambda here: here.nearest(attachments.AttachmentView).action_save(),
            footer=N_("save"),
        ),
        Action(
            "skipped.allow",
            "a",
            N_("Always allow this sender"),
            lambda here: here.nearest(skipped.Skipped).action_allow(),
            footer=N_("always allow"),
        ),
        Action(
            "skipped.read",
            "enter",
            N_("Read the mail"),
            lambda here: here.nearest(skipped.Skipped).action_read(),
            footer=N_("read"),
        ),
    ),
)
