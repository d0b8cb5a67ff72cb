"""PageRank on an undirected graph that is known only by its product with a vector."""

from collections.abc import Callable

import numpy as np

from nutgraf import Similarity
from nutgraf.arrays import Floats, divide

Product = Callable[[Floats], Floats]

# Up to this many sentences, one small table is cheaper than the factors' fixed costs.
_SMALL_GRAPH = 128
_TOLERANCE = 1e-9


def product_of(similarity: Similarity) -> Product:
    if len(similarity) <= _SMALL_GRAPH:
        return similarity.rows(np.arange(len(similarity))).dot
    return similarity.__matmul__


def pagerank(product: Product, jump: Floats, damping: float, loops: Floats | float = 0.0) -> Floats:
    """Solves p = (1 - damping)·jump + damping·W·(p / W·1). A vertex with no edge keeps its jump.

    W is the matrix of `product`, with `loops` added to its diagonal. With p = D·y, where D holds
    the row sums, that is the symmetric system (D - damping·W)·y = b. Conjugate gradients reach
    the power iteration's limit in about a third of its products.
    """
    sums = product(np.ones(len(jump)))
    degrees = sums + loops
    # Taking a diagonal away leaves rounding dust where a row is really empty.
    degrees[degrees < 1e-10 * max(sums.max(initial=0), 1e-2)] = 0
    diagonal = degrees - damping * loops
    inverse = divide(1.0, degrees)
    base = (1 - damping) * jump
    solution, residual = np.zeros(len(jump)), base * (degrees > 0)
    direction = residual * inverse
    size = residual.dot(direction)
    enough = size * _TOLERANCE**2
    for _ in range(200):
        if size <= enough:
            break
        image = diagonal * direction - damping * product(direction)
        step = size / direction.dot(image)
        solution += step * direction
        residual -= step * image
        scaled = residual * inverse
        size, previous = residual.dot(scaled), size
        direction = scaled + size / previous * direction
    return np.where(degrees > 0, np.maximum(degrees * solution, 0), base)
