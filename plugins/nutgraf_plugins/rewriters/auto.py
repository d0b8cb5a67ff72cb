import nutgraf
from nutgraf import Statement, Summary


class Unchanged:
    """Leaves the summary an extract: the source's own sentences."""

    @nutgraf.hookimpl
    def rewrite(self, summary: Summary) -> list[Statement]:
        return summary.statements
