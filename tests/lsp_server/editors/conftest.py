import pytest

from lsp_server.editors.harness import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
