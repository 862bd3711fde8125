import pytest

from tests.ui.scene import Scene


@pytest.fixture
def scene(home, scripted_worker):
    scene = Scene(home, scripted_worker)
    yield scene
    scene.store.close()
