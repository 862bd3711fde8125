import asyncio

import pytest

from inboxtui.sources.secrets import Secrets


@pytest.fixture
def client(scripted, connect):
    """Opens a source on the scripted server."""
    return lambda **changes: connect(scripted.account(**changes), Secrets({"home": "hunter2"}))


@pytest.fixture
def until():
    async def wait(condition):
        async with asyncio.timeout(30):
            while not condition():
                await asyncio.sleep(0.005)

    return wait
