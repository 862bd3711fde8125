"""The keys of setting up accounts."""

from typing import TYPE_CHECKING

from inboxtui.translation import N_
from inboxtui.ui.keys.registry import Action, Feature, OnDemand

if TYPE_CHECKING:
    from inboxtui.ui.setup import (
        accounts,
        address,
        destinations,
        form,
        login,
        mailboxes,
        passwords,
        providers,
        sign_in,
        startup,
    )
else:
    accounts = OnDemand("inboxtui.ui.setup.accounts")
    address = OnDemand("inboxtui.ui.setup.address")
    destinations = OnDemand("inboxtui.ui.setup.destinations")
    form = OnDemand("inboxtui.ui.setup.form")
    login = OnDemand("inboxtui.ui.setup.login")
    mailboxes = OnDemand("inboxtui.ui.setup.mailboxes")
    passwords = OnDemand("inboxtui.ui.setup.passwords")
    providers = OnDemand("inboxtui.ui.setup.providers")
    sign_in = OnDemand("inboxtui.ui.setup.sign_in")
    startup = OnDemand("inboxtui.ui.setup.startup")

FEATURE = Feature(
    scopes={
        "accounts": N_("Accounts"),
        "providers": N_("Adding an account: the provider"),
        "found": N_("Adding an account: the server that was looked up"),
        "login": N_("Adding an account: the login"),
        "options": N_("Adding an account: a field with options"),
        "certificate": N_("Adding an account: an unknown certificate"),
        "watched": N_("Adding an account: the mailboxes"),
        "sign_in": N_("Signing in with a browser"),
        "destinations": N_("To-do lists and the service"),
        "service": N_("The service"),
    },
    on_start=lambda here: startup.start(here),
    actions=(
        Action("main.accounts", "A", N_("Add or change an account"), lambda here: accounts.open_accounts(here)),
        Action("main.unlock", "U", N_("Give a locked password, or sign in again"), lambda here: passwords.unlock(here)),
        Action(
            "main.destinations",
            "O",
            N_("Add a to-do list or calendar, or the service"),
            lambda here: destinations.open_destinations(here),
        ),
        Action(
            "accounts.change",
            "enter e",
            N_("Change the login or the mailboxes"),
            lambda here: here.nearest(accounts.Accounts).action_change(),
            footer=N_("change"),
        ),
        Action(
            "accounts.add",
            "n",
            N_("Add an account"),
            lambda here: here.nearest(accounts.Accounts).action_add(),
            footer=N_("add"),
        ),
        Action(
            "providers.choose",
            "enter",
            N_("Choose this provider"),
            lambda here: here.nearest(providers.Providers).action_choose(),
            footer=N_("choose"),
        ),
        Action("found.use", "y", N_("Use this server"), lambda here: here.nearest(address.FoundServer).action_use()),
        Action(
            "found.decline",
            "n",
            N_("Type another server"),
            lambda here: here.nearest(address.FoundServer).action_decline(),
        ),
        Action(
            "login.advance",
            "enter",
            N_("Go to the next empty field, or test the login"),
            lambda here: here.nearest(login.LoginStep).action_advance(),
            footer=N_("continue"),
        ),
        Action(
            "login.next_field",
            "tab down",
            N_("Go to the next field"),
            lambda here: here.nearest(login.LoginStep).action_next_field(),
            footer=N_("next field"),
        ),
        Action(
            "login.previous_field",
            "shift+tab up",
            N_("Go to the previous field"),
            lambda here: here.nearest(login.LoginStep).action_previous_field(),
        ),
        Action(
            "options.next_option",
            "right space",
            N_("Take the next option"),
            lambda here: here.nearest(form.Options).action_next_option(),
            footer=N_("change"),
        ),
        Action(
            "options.previous_option",
            "left",
            N_("Take the previous option"),
            lambda here: here.nearest(form.Options).action_previous_option(),
        ),
        Action(
            "certificate.trust",
            "y",
            N_("Trust this certificate"),
            lambda here: here.nearest(login.Certificate).action_trust(),
        ),
        Action(
            "watched.tick",
            "space x",
            N_("Watch this mailbox, or stop watching it"),
            lambda here: here.nearest(mailboxes.Mailboxes).action_tick(),
            footer=N_("tick"),
        ),
        Action(
            "watched.save",
            "enter",
            N_("Save the account and start watching"),
            lambda here: here.nearest(mailboxes.MailboxStep).action_save(),
            footer=N_("save and start"),
        ),
        Action(
            "sign_in.confirm",
            "enter",
            N_("Sign in with the pasted address"),
            lambda here: here.nearest(sign_in.SignInScreen).action_confirm(),
            footer=N_("sign in"),
        ),
        Action(
            "sign_in.copy",
            "ctrl+y",
            N_("Copy the address to open"),
            lambda here: here.nearest(sign_in.SignInScreen).action_copy(),
            footer=N_("copy address"),
        ),
        Action(
            "sign_in.other_way",
            "tab",
            N_("Switch between a code and a pasted address"),
            lambda here: here.nearest(sign_in.SignInScreen).action_other_way(),
            footer=N_("another way"),
        ),
        Action(
            "destinations.tick",
            "space x",
            N_("Tick or untick"),
            lambda here: here.nearest(destinations.Destinations).action_tick(),
            footer=N_("tick"),
        ),
        Action(
            "destinations.save",
            "enter",
            N_("Save what is ticked, and finish"),
            lambda here: here.nearest(destinations.DestinationStep).action_save(),
            footer=N_("finish"),
        ),
        Action(
            "service.finish",
            "enter",
            N_("Go on to the queue"),
            lambda here: here.nearest(destinations.ServiceStep).action_close(),
            footer=N_("finish"),
        ),
    ),
)
