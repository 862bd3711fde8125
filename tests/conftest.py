from pathlib import Path

import pytest
from hypothesis import settings

from inboxtui.home import Home

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

pytest_plugins = sorted(f"tests.fixtures.{path.stem}" for path in (Path(__file__).parent / "fixtures").glob("[!_]*.py"))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home of its own, and never sees the real one or its keyring."""
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("INBOXTUI_HOME", str(folder))
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    return Home.at(folder)


@pytest.fixture(scope="session")
def shared_data():
    """Public mail that belongs to others, kept beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public mail in ../shared/data is absent")
    return folder
