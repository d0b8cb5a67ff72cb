"""PageRank on an undirected graph that is known only by its product with a vector."""

from typing import Protocol

import numpy as np

from nutgraf import Similarity
from nutgraf.arrays import Floats, divide

# Up to this many sentences, one small table is cheaper than the factors' fixed costs.
_SMALL_GRAPH = 128
_TOLERANCE = 1e-9


class Graph(Protocol):
    """A symmetric matrix of weights: an array, or anything else that multiplies a vector."""

    def __matmul__(self, vector: Floats, /) -> Floats: ...


def graph_of(similarity: Similarity) -> Graph:
    small = len(similarity) <= _SMALL_GRAPH
    return similarity.rows(np.arange(len(similarity))) if small else similarity


def pagerank(graph: Graph, jump: Floats, damping: float, loops: Floats | float = 0.0) -> Floats:
    """Solves p = (1 - damping)·jump + damping·W·(p / W·1). A vertex with no edge keeps its jump.

    W is `graph` with `loops` added to its diagonal. With p = D·y, where D holds the row sums, that
    is the symmetric system (D - damping·W)·y = b.
    """
    sums = graph @ np.ones(len(jump))
    degrees, base = sums + loops, (1 - damping) * jump
    # Taking a diagonal away leaves rounding dust where a row is really empty.
    linked = degrees > 1e-10 * max(sums.max(initial=0), 1e-2)
    diagonal = degrees - damping * loops + ~linked
    if isinstance(graph, np.ndarray):
        solution = np.linalg.solve(np.diag(diagonal) - damping * graph, base)
    else:
        solution = _conjugate_gradients(graph, diagonal, damping, base, divide(linked, degrees))
    return np.where(linked, np.maximum(degrees * solution, 0), base)


def _conjugate_gradients(
    graph: Graph, diagonal: Floats, damping: float, base: Floats, inverse: Floats
) -> Floats:
    """Reaches the power iteration's limit in about a third of its products."""
    solution, residual = np.zeros(len(base)), base.copy()
    direction = residual * inverse
    size = residual.dot(direction)
    enough = size * _TOLERANCE**2
    for _ in range(200):
        if size <= enough:
            break
        image = diagonal * direction - damping * (graph @ direction)
        step = size / direction.dot(image)
        solution += step * direction
        residual -= step * image
        scaled = residual * inverse
        size, previous = residual.dot(scaled), size
        direction = scaled + size / previous * direction
    return solution
