import asyncio
from pathlib import Path

import pytest

from inboxtui.config import Settings
from inboxtui.engine.worker.core_share import CoreShare
from inboxtui.engine.worker.jobs import Priority
from inboxtui.engine.worker.model_host import ModelHost
from inboxtui.models.cores import Usage
from tests.engine.worker.jobs import Act
from tests.fixtures.command import eventually


@pytest.mark.parametrize(
    ("looks", "gives_way"),
    [
        pytest.param([(0, 2), (0.9, 0.5), (0.1, 1.9), (0.9, 0.5)], True, id="the app starts twice"),
        pytest.param([(0.3, 1.6), (0.4, 1.5), (0.3, 1.6)], True, id="typing"),
        pytest.param([(0.9, 0.1), (0.9, 0.1)], False, id="a build begins"),
        pytest.param([(0.9, 0.1), (0.9, 0.1), (0.5, 0.5)], False, id="it shares a core with the build"),
        pytest.param([(0.9, 0.1), (0.9, 0.1), (0, 1), (0, 1)], False, id="the build is pushed to the other core"),
        pytest.param([(0.9, 0.1), (0.9, 0.1), (0, 1), (0, 1.9)], True, id="the build ends"),
    ],
)
def test_only_a_lasting_load_ends_the_giving_way(monkeypatch, looks, gives_way):
    monkeypatch.setattr("inboxtui.models.cores._allowed_cores", lambda: {0, 1})
    share = CoreShare()
    for waiting, free_cores in looks:
        share.take_look(waiting, Usage(1, free_cores).is_crowded(Usage(0, 0)))
    assert share.gives_way is gives_way


@pytest.mark.skipif(not all(Path("/proc/self", name).exists() for name in ("autogroup", "schedstat")), reason="kernel")
async def test_the_model_process_gives_way_and_its_parent_does_not(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    host, ours = ModelHost(Settings()), Path("/proc/self/autogroup").read_text()
    try:
        group = Path(f"/proc/{await host.run(Act(), Priority.OWNER)}/autogroup")
        job = asyncio.create_task(host.run(Act("hang"), Priority.OWNER))
        await asyncio.to_thread(eventually, lambda: int(group.read_text().split()[-1]) >= 10)
        job.cancel()
    finally:
        host.stop()
    assert Path("/proc/self/autogroup").read_text() == ours
