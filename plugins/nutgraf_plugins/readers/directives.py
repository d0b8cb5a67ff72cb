"""What Sphinx's directives hold. reStructuredText and MyST share them."""

#: All that follows the name is prose.
NOTES = "attention|caution|danger|error|hint|important|note|seealso|tip|warning|impl-detail"
#: What follows the name and a version number is prose.
VERSION_NOTES = "version-?(?:added|changed|removed|deprecated)|deprecated"
QUOTATIONS = "epigraph|pull-quote"
#: The body is prose, and what follows the name is a title or a setting.
CONTAINERS = (
    "admonition|topic|sidebar|highlights|compound|container|only|glossary|rst-class|dropdown"
    "|margin|toggle|card|grid(?:-item(?:-card)?)?|tabs?|tab-set|tab-item|group-tab|exercise"
)
CODE = "code|code-block|code-cell|code-tab|sourcecode|parsed-literal|doctest|testcode|ipython"
#: The starts of the names of directives that hold no prose.
NOT_PROSE = (
    r"code|sourcecode|parsed-literal|literalinclude|include|math|raw|toctree|contents|index|meta"
    r"|image|figure|\w*-?table|doctest|test|productionlist|graphviz|todo|mermaid|ipython"
    r"|bibliography|eval-rst|autosummary"
)
