"""Draws quality against speed."""

import statistics


def draw(points, path):
    """`points` has, for each job, its score and milliseconds on each set."""
    import matplotlib as mpl
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    for job, each in points.items():
        scores, times = zip(*each, strict=True)
        place = statistics.geometric_mean(times), statistics.mean(scores)
        axes.scatter(*place, color="#c2410c" if job.startswith("nutgraf") else "#475569")
        label = job.replace("ranker=", "").removesuffix(" matched")
        axes.annotate(label, place, xytext=(6, -3), textcoords="offset points", fontsize=8)
    axes.set(
        xscale="log",
        xlabel="milliseconds a text (geometric mean of the sets)",
        ylabel="mean of ROUGE-1 and ROUGE-2",
        title="Six English single-document sets: up and to the left is better",
    )
    axes.margins(x=0.2)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.spines[["top", "right"]].set_visible(False)
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "nutgraf"}):
        figure.savefig(path, metadata={"Date": None})
