"""The normal family."""

from random import Random

import mpmath as mp

from oracle.reference import Point, magnitude, reference, signed


def location_scale(r: Random) -> Point:
    return [signed(r, 1e-9, 1e9), signed(r, 1e-9, 1e9), magnitude(r, 1e-9, 1e9)]


reference(
    "normal_lpdf",
    lambda y, mu, sigma: -(((y - mu) / sigma) ** 2) / 2 - mp.log(sigma * mp.sqrt(2 * mp.pi)),
    location_scale,
)
