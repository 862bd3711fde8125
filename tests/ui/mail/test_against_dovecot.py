from inboxtui.sources.base import FLAGGED, SEEN


async def test_browsing_leaves_mail_unread_and_each_change_is_undone_on_the_server(open_app, home, dovecot):
    dovecot.create("Work")
    for subject in ("Minutes", "Boiler"):
        dovecot.deliver(subject, f"All about the {subject.lower()}.", Auto_Submitted="auto-replied")
    home.config.write_text(dovecot.config() + '[model]\nname = "/nowhere.gguf"\n')

    def inbox():
        return {mail.subject: mail.flags for mail in dovecot.mails()}

    async with open_app((160, 40), real_worker=True) as owner:
        await owner.press("3")
        await owner.sees("All about the boiler.", seconds=60)
        await owner.sees("junk: auto-reply")
        await owner.press("/", *"minutes", "enter")
        await owner.sees("All about the minutes.")
        await owner.sees("1 of 1")
        assert inbox() == {"Minutes": set(), "Boiler": set()}

        await owner.press("r", "f")
        await owner.until(lambda: inbox()["Minutes"] == {SEEN, FLAGGED})
        await owner.press("v", *"work", "enter")
        await owner.until(lambda: dovecot.subjects("Work") == ["Minutes"])
        await owner.press("escape")
        await owner.sees("All about the boiler.")
        await owner.press("d")
        await owner.until(lambda: not inbox())

        await owner.press("u", "u", "u", "u")
        await owner.until(lambda: inbox() == {"Minutes": set(), "Boiler": set()})
        await owner.sees(" of 2")
