"""The uniform distribution on a range of integers."""

from random import Random

import mpmath as mp

from oracle.reference import Point, magnitude, reference, signed, tails


def point(r: Random) -> Point:
    n = int(signed(r, 1, 1e8))
    return [n, n - int(magnitude(r, 0.5, 2e9)), n + 1 + int(magnitude(r, 0.5, 2e9))]


reference("discrete_range_lpmf", lambda n, low, high: -mp.log(high - low + 1), point)
tails(
    "discrete_range",
    lambda n, low, high: mp.mpf(n - low + 1) / (high - low + 1),
    lambda n, low, high: mp.mpf(high - n) / (high - low + 1),
    point,
)
