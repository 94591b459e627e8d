"""The largest eigenvalue of a matrix that is too large to form, by Lanczos's method."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats

ROUNDS = 24  # Enough for the eigenvalue to within about 1%, even among many nearly as large.


def largest_eigenpairs(
    times: Callable[[Floats], Floats], matrices: int, size: int, seed: int = 0
) -> tuple[Floats, Floats]:
    """The values (matrices,) and unit vectors (matrices, size) of some covariance-like matrices.

    `times(V)` multiplies each row of V by its own matrix M. The answer is the best among the
    combinations of v, M v, M^2 v, ..., for a random v, and so never too large.

    >>> largest_eigenpairs(lambda V: V * [1, 7, 2], 1, 3)[0].round(9).tolist()
    [7.0]
    """
    rounds = min(ROUNDS, size)
    basis, images = np.zeros((2, matrices, rounds, size))
    vectors = np.tile(np.random.RandomState(seed).normal(size=size), (matrices, 1))
    for i in range(rounds):
        vectors = _unit(vectors, 0)
        for _ in range(2):  # The second pass removes what rounding left of the earlier vectors.
            vectors = _unit(vectors - (vectors[:, None] @ basis.swapaxes(1, 2) @ basis)[:, 0], 1e-9)
        basis[:, i] = vectors
        images[:, i] = vectors = times(vectors)
    values, blends = np.linalg.eigh(basis @ images.swapaxes(1, 2))
    return values[:, -1].astype(float), np.einsum("mr,mrs->ms", blends[..., -1], basis)


def _unit(vectors: Floats, negligible: float) -> Floats:
    length = np.hypot.reduce(vectors, axis=1, keepdims=True)
    return vectors / np.where(length > negligible, length, np.inf)
