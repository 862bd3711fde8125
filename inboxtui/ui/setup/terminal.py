"""Lends the terminal to a password command, which may ask for a passphrase on it."""

import asyncio
from typing import Any

from textual.app import App, SuspendNotSupported

from inboxtui.config.base import WithPassword
from inboxtui.domain import Problem
from inboxtui.sources.secrets import read_password


async def run_password_command(app: App[Any], name: str, table: WithPassword) -> str:
    try:
        with app.suspend():
            try:
                return read_password(name, table)
            except Problem as problem:
                # Raised in here, it would leave the app suspended.
                failure = problem
    except SuspendNotSupported:
        return await asyncio.to_thread(read_password, name, table)
    raise failure
