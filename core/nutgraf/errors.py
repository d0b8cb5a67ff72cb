"""The errors that a user can cause."""


class NutgrafError(Exception):
    """Bad input, bad usage or a faulty plugin. The message is one line, meant for the user."""


class UsageError(NutgrafError, ValueError):
    """An option, budget or plugin name that makes no sense."""


class PluginError(NutgrafError):
    """A plugin failed to load, raised, or returned something that its hook does not allow."""


class NutgrafWarning(UserWarning):
    """There is a result, but not quite the one that was asked for. The message is one line."""
