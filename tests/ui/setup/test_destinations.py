from inboxtui.config import load_settings
from inboxtui.sources.secrets import read_password
from tests.fixtures.sinks import PASSWORD


async def test_a_file_a_calendar_and_the_service_are_set_up_by_keys(
    open_app, home, dovecot, radicale, systemd, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "todo.txt").touch()
    home.config.write_text(dovecot.config())
    radicale.new_calendar()
    async with open_app() as owner:
        await owner.press("O")
        await owner.sees("~/todo.txt")
        await owner.press("space", "j", "space")
        await owner.sees("CalDAV server")
        await owner.press(*radicale.url, "enter", *"anna", "enter", *"wrong", "enter")
        await owner.sees("The server refused this login")
        labels = [row.children[0].styles.text_style.bold for row in owner.app.screen.query("FormRow")]
        assert list(map(bool, labels)) == [False, False, True]
        await owner.press(*PASSWORD, "enter")
        await owner.sees("Which calendar?")
        await owner.press("enter")
        await owner.until(lambda: owner.screen.count("[x]") == 2)
        await owner.press("G", "space", "enter")
        await owner.sees("The service is installed")
    todo, calendar = load_settings(home.config).sinks
    assert todo.path == tmp_path / "todo.txt" and calendar.url.startswith(f"{radicale.url}anna/")
    assert read_password("", calendar) == PASSWORD and PASSWORD not in home.config.read_text()
    assert "--user enable inboxtui.service" in systemd.calls


async def test_the_step_names_where_items_go_already(open_app, home):
    home.config.write_text('[[sinks]]\ntype = "todotxt"\npath = "~/todo.txt"\n[[sinks]]\ntype = "taskwarrior"\n')
    async with open_app() as owner:
        await owner.press("O")
        await owner.sees("They already go to ~/todo.txt, Taskwarrior.")
        assert "stay in the app" not in owner.screen


async def test_what_the_service_still_needs_stays_on_screen_and_it_is_offered_again(open_app, home, dovecot, systemd):
    home.config.write_text(dovecot.config())
    systemd.says(broken="", linger="Linger=no")
    async with open_app() as owner:
        await owner.press("O")
        await owner.sees("as a systemd service")
        await owner.press("G", "space", "enter")
        await owner.sees("The service is not running.")
        (systemd.programs / "broken").unlink()
        await owner.press("enter", "O")
        await owner.sees("as a systemd service")
        await owner.press("G", "space", "enter")
        await owner.sees("The service is installed, but")
        assert "sudo loginctl enable-linger $USER" in owner.screen
        (wanted := systemd.units / "default.target.wants").mkdir()
        (wanted / "inboxtui.service").symlink_to(systemd.units / "inboxtui.service")
        await owner.press("enter", "O")
        await owner.sees("CalDAV")
        assert "systemd" not in owner.screen
        await owner.press("enter")
        await owner.sees("Nothing was ticked.")


async def test_a_new_file_is_named_by_its_place_once_it_is_chosen(open_app, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    async with open_app() as owner:
        await owner.press("O")
        await owner.sees("A new todo.txt")
        await owner.press("space", "enter")
        await owner.sees("Accepted items now go to ~/todo.txt.")
