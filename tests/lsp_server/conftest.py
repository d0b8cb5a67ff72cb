import pytest

from lsp_server.client import FULL, MINIMAL, Client


def _end(client):
    client.process.kill()
    client.process.wait()
    client.process.stdin.close()
    assert "never retrieved" not in (client.folder / "stderr").read_text(), "a task failed unseen"


@pytest.fixture
def connect(tmp_path):
    """Starts servers of a test's own, in an empty folder."""
    clients = []

    def connect(*arguments, **options):
        clients.append(Client(tmp_path, *arguments, **options))
        return clients[-1]

    yield connect
    for client in clients:
        _end(client)


@pytest.fixture(scope="session")
def _shared_clients(tmp_path_factory):
    clients = {
        name: Client(tmp_path_factory.mktemp(name), capabilities)
        for name, capabilities in (("full", FULL), ("minimal", MINIMAL))
    }
    yield clients
    for client in clients.values():
        _end(client)


def _as_new(client):
    for uri in list(client.texts):
        client.close(uri)
    for path in client.folder.iterdir():
        if path.is_file() and path.name != "stderr":
            path.unlink()
    client.replies.clear()
    client.configure(timeout=59)  # after a change of settings, old warnings are given again
    client.configure()
    client.catch_up()
    client.received.clear()
    return client


@pytest.fixture
def client(_shared_clients):
    """A client that can do everything. Tests share its server, which takes a second to start."""
    return _as_new(_shared_clients["full"])


@pytest.fixture
def minimal(_shared_clients):
    """A client that advertises nothing."""
    return _as_new(_shared_clients["minimal"])


@pytest.fixture(params=["client", "minimal"])
def any_client(request):
    return request.getfixturevalue(request.param)
