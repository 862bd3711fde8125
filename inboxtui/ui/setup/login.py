"""The second step: the login, which is tried before anything is saved."""

from textual.app import ComposeResult
from textual.widgets import Static
from textual.worker import Worker

from inboxtui.config import Account
from inboxtui.domain import Problem
from inboxtui.engine.admin.accounts import AccountDraft, fingerprint_to_pin, try_account
from inboxtui.engine.admin.presets import Preset
from inboxtui.sources.base import LoginRefused, SecretUnavailable
from inboxtui.sources.oauth.tokens import SignInNeeded
from inboxtui.sources.secrets import keyring_available
from inboxtui.text import one_line
from inboxtui.translation import _
from inboxtui.ui.setup.form import AccountForm, FormRow
from inboxtui.ui.setup.mailboxes import MailboxStep
from inboxtui.ui.setup.passwords import run_password_command
from inboxtui.ui.setup.sign_in import sign_in
from inboxtui.ui.setup.step import Step, without_name
from inboxtui.ui.widgets.cells import Cell, to_text
from inboxtui.ui.widgets.dialogs import Dialog, Field, answer_of

_OPENSSL = "openssl x509 -noout -fingerprint -sha256 -in CERTIFICATE"


class Certificate(Dialog[bool]):
    SCOPES = ("certificate", "dialog")

    def __init__(self, host: str, cause: str, fingerprint: str, key: str) -> None:
        super().__init__(_("Trust the certificate of {host}?", host=host), _("{key} trusts it · Esc cancels", key=key))
        self._cause, self._fingerprint = cause, fingerprint

    def body(self) -> ComposeResult:
        cells = [
            Cell(f"{self._cause}. ", "warn"),
            Cell(_("No password has been sent. The certificate's SHA-256 fingerprint is")),
            Cell(f"\n\n    {self._fingerprint[:48]}\n    {self._fingerprint[48:]}\n\n", "strong"),
            Cell(_("Trust it only if the server's own is the same; no other is accepted from then on. There, run")),
            Cell(f"\n\n    {_OPENSSL}", "muted"),
        ]
        yield Static(to_text(cells, self.app.theme))

    def action_trust(self) -> None:
        self.dismiss(True)


class LoginStep(Step):
    SCOPES = ("login", "page")
    AUTO_FOCUS = None
    DEFAULT_CSS = """
    LoginStep #needs { margin-bottom: 1; }
    /* Not auto: that height goes stale when the text changes just after a suspend. */
    LoginStep #remark { height: 1fr; margin-top: 1; }
    """

    def __init__(self, preset: Preset, old: Account | None = None, username: str = "", address: str = "") -> None:
        adding = _("Add an account: {provider}", provider=_(preset.title))
        super().__init__(_("Change {account}", account=one_line(old.name)) if old else adding, 2)
        self._form = AccountForm(
            self.session.home, self.session.settings, preset, old, keyring_available(), username, address
        )
        self._is_prefilled = bool(username)
        self._pinned: dict[str, str] = {}
        self._trial: Worker[None] | None = None
        self._failure = ""
        self._tried: list[str] = []
        """The values that the trial or the failure is about."""

    @property
    def _rows(self) -> list[FormRow]:
        return [row for row in self._form.rows.values() if row.display]

    def content(self) -> ComposeResult:
        yield self.text(Cell(self._form.needs), id="needs")
        yield from self._form.rows.values()
        yield self.text(id="remark")

    def on_mount(self) -> None:
        self._form.changed = lambda: self.show("needs", Cell(self._form.needs))
        # With the login filled in, the next thing typed is a password. In another field it would be shown and saved.
        lacking = (row for row in self._rows if row.is_lacking and self._is_prefilled)
        self._go_to(next(lacking, self._rows[0]))

    def pointless(self) -> set[str]:
        """Here their letters are text."""
        return {"app.undo", "app.help", "app.quit"}

    def on_descendant_focus(self) -> None:
        self._remark()

    def on_input_changed(self) -> None:
        self._remark()

    def action_next_field(self, step: int = 1) -> None:
        self._go_to(self._rows[(self._position() + step) % len(self._rows)])

    def action_previous_field(self) -> None:
        self.action_next_field(-1)

    def action_advance(self) -> None:
        self._forget_if_edited()
        here, self._tried = self._position(), self._form.values
        if lacking := next((row for row in (*self._rows[here:], *self._rows[:here]) if row.is_lacking), None):
            self._failure = _("Fill in “{field}” first.", field=lacking.label) if lacking is self._rows[here] else ""
            self._go_to(lacking)
        elif self._trial is None:
            self._failure = ""
            self._trial = self.run_worker(self._try(), description="login")
        self._remark()

    async def _try(self) -> None:
        try:
            await self._log_in(self._form.draft())
        except Problem as problem:
            self._failure = without_name(problem, self._form.name)
            if isinstance(problem, LoginRefused | SecretUnavailable):
                self._go_to(self._form.rows["secret"])
                if isinstance(field := self.focused, Field) and field.password:
                    field.select_all()
        self._trial = None
        self._remark()

    async def _log_in(self, draft: AccountDraft) -> None:
        if pinned := self._pinned.get(draft.account.host):
            draft = draft.having(fingerprint=pinned)
        account, password = draft.account, draft.password
        if account.password_command:
            password = await run_password_command(self.app, account.name, account)
        may_sign_in = bool(account.oauth)
        while True:
            try:
                self.app.push_screen(MailboxStep(draft, await try_account(draft.account, password), password))
                return
            except Problem as problem:
                if may_sign_in and isinstance(problem, SignInNeeded | LoginRefused):
                    if not await sign_in(self.app, account):
                        return
                    may_sign_in = False
                    continue
                if not (fingerprint := fingerprint_to_pin(problem)):
                    raise
                cause = without_name(problem, self._form.name).partition(". ")[0]
            key = self.session.keymap.key("certificate.trust")
            if not await answer_of(self.app, Certificate(account.host, cause, fingerprint, key)):
                raise Problem(_("{reason}, so no password was sent.", reason=cause))
            self._pinned[account.host] = fingerprint
            draft = draft.having(fingerprint=fingerprint)

    def _forget_if_edited(self) -> None:
        if self._form.values != self._tried:
            if self._trial:
                self._trial.cancel()
            self._trial, self._failure = None, ""

    def _remark(self) -> None:
        self._forget_if_edited()
        if self._trial:
            self.show("remark", Cell(_("Testing the login…"), "key"))
        else:
            hint = Cell(self._rows[self._position()].hint, "muted")
            self.show("remark", Cell(self._failure, "bad") if self._failure else hint)

    def _position(self) -> int:
        return next((index for index, row in enumerate(self._rows) if row.field is self.focused), 0)

    def _go_to(self, row: FormRow) -> None:
        self.set_focus(row.field)
