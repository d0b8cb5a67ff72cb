"""For plugin authors: `check_plugin(MyRanker)` in a test runs the whole contract."""

from nutgraf.testing.contract import ContractError, check_plugin

__all__ = ["ContractError", "check_plugin"]
