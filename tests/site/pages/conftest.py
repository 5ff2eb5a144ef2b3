import pytest

from tests.support.showcase import make_showcase, render_workspace
from tests.support.site import StaticHost
from tests.support.workspace import make_workspace


@pytest.fixture
def workspace(tmp_path):
    return make_workspace(tmp_path / "workspace")


@pytest.fixture(scope="session")
def showcase(tmp_path_factory):
    """Its rendered `public/`. Tests share it, so none may change it."""
    root = make_showcase(tmp_path_factory.mktemp("showcase")).root
    render_workspace(root)
    return root / "public"


@pytest.fixture(scope="session")
def host(showcase):
    with StaticHost(showcase) as server:
        yield server
