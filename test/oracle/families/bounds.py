"""The elementwise constraint transforms and their inverses."""

from random import Random

import mpmath as mp

from oracle.reference import Point, magnitude, reference, signed


def anywhere(r: Random) -> float:
    return signed(r, 1e-9, 1e9)


def one_bound(r: Random) -> Point:
    return [signed(r, 1e-9, 100), anywhere(r)]


def two_bounds(r: Random) -> Point:
    return [signed(r, 1e-9, 100), *sorted([anywhere(r), anywhere(r)])]


def between(r: Random) -> Point:
    lower, y, upper = sorted(anywhere(r) for _ in range(3))
    return [y, lower, upper]


def affine(r: Random) -> Point:
    return [anywhere(r), anywhere(r), magnitude(r, 1e-9, 1e9)]


reference("lb_constrain", lambda x, lower: lower + mp.exp(x), one_bound, digits=200)
reference("ub_constrain", lambda x, upper: upper - mp.exp(x), one_bound, digits=200)
reference("lb_free", lambda y, lower: mp.log(y - lower), lambda r: between(r)[:2])
reference("ub_free", lambda y, upper: mp.log(upper - y), lambda r: between(r)[::2])
reference(
    "lub_constrain",
    lambda x, lower, upper: lower + (upper - lower) / (1 + mp.exp(-x)),
    two_bounds,
    points=[(0.0, -1.0, 2.0)],
    digits=240,
)
reference("lub_free", lambda y, lower, upper: mp.log((y - lower) / (upper - y)), between)
reference("offset_multiplier_constrain", lambda x, offset, scale: offset + scale * x, affine)
reference("offset_multiplier_free", lambda y, offset, scale: (y - offset) / scale, affine)
