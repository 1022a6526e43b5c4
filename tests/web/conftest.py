import pytest

from tests.program import Program
from tests.web.server import Server, Table


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """One process serves most tests, each of which has a campaign of its own."""
    folder = tmp_path_factory.mktemp("served")
    program = Program(str(folder / "log.db"))
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "HOME"):
            patch.setenv(name, str(folder))
        program("campaign new Other --system megs")
        server = Server(program.db, "--json", "--campaign", "Other")
    with server:
        yield server.ready(), program


@pytest.fixture
def server(shared_server):
    server, _ = shared_server
    before = server.errors()
    yield server
    assert "ERROR" not in server.errors().removeprefix(before)


@pytest.fixture
def new_table(server, shared_server):
    return lambda *setting: Table(*shared_server, *setting)


@pytest.fixture
def table(new_table):
    return new_table()
