"""Binomial coefficients, and rising and falling factorials."""

from random import Random

import mpmath as mp

from oracle.reference import Point, log_uniform, magnitude, reference, signed


def lgamma(x: mp.mpf) -> mp.mpf:
    return mp.re(mp.loggamma(x))


def with_part(r: Random) -> Point:
    """A size, and a part of it that may be tiny, nearly all of it, or slightly negative."""
    n = magnitude(r, 1e-12, 1e18)
    share = r.choice([r.random(), log_uniform(r, 1e-18, 1), 1 - log_uniform(r, 1e-12, 1)])
    return [n, n * share if r.random() < 0.8 else -min(n, 1) * share]


reference(
    "lchoose",
    lambda n, k: lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1),
    with_part,
    [[5.0, 0.0], [5.0, 5.0], [6.0, 3.0], [0.0, 0.0], [2.0, 2.5], [1 / 128, 1 / 256]],
    160,
)
reference(
    "log_rising_factorial",
    lambda x, n: lgamma(x + n) - lgamma(x),
    lambda r: r.choice([with_part(r), [magnitude(r, 1e-20, 1e20), magnitude(r, 1e-20, 1e20)]]),
    [[3.0, 0.0], [8.0, 2.0], [4.0, 0.0625], [1.5, -2.0]],
    160,
)
reference(
    "log_falling_factorial",
    lambda x, n: lgamma(x + 1) - lgamma(x - n + 1),
    with_part,
    [[3.0, 0.0], [1e-20, 1.0], [1.5, 4.0], [0.5, -1e17]],
    160,
)


def factor_point(r: Random) -> Point:
    return [signed(r, 1e-10, 1e4), int(magnitude(r, 0.5, 60))]


ROOTS = [[-2.0, 5], [2.0, 5], [0.0, 3], [1.5, 0]]

reference("rising_factorial", lambda x, n: mp.fprod(x + k for k in range(n)), factor_point, ROOTS)
reference("falling_factorial", lambda x, n: mp.fprod(x - k for k in range(n)), factor_point, ROOTS)
