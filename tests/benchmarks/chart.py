"""Draws quality against speed."""

import statistics
from itertools import cycle


def draw(points, path):
    """`points` has, for each job, its score and milliseconds on each set."""
    import matplotlib as mpl
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    markers = cycle("osD^v<>PXph")
    for job, each in reversed(points.items()):
        scores, times = zip(*each, strict=True)
        place = statistics.geometric_mean(times), statistics.mean(scores)
        axes.scatter(
            *place,
            marker=next(markers),
            color="#c2410c" if job.startswith("nutgraf") else "#475569",
            label=job.replace("ranker=", "").removesuffix(" matched"),
        )
    figure.legend(loc="outside right center", frameon=False)
    axes.set(
        xscale="log",
        xlabel="milliseconds a text (geometric mean of the sets)",
        ylabel="mean of ROUGE-1 and ROUGE-2",
        title="Six English sets: up and to the left is better",
    )
    axes.xaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "nutgraf"}):
        figure.savefig(path, metadata={"Date": None})
