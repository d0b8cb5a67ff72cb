"""For tests that need something which a developer's machine may lack."""

import os

import pytest

import nutgraf
from nutgraf_plugins.embeddings import load_encoder


def unavailable(reason):
    """Skips the test, but fails it in CI, where everything must run."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def require_model(name, load=load_encoder):
    try:
        load(name)
    except nutgraf.NutgrafError as error:
        unavailable(str(error))
    return name
