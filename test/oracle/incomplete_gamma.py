"""The regularised incomplete gamma functions, quick at any shape."""

from random import Random

import mpmath as mp

from oracle.reference import magnitude

# Shapes and points at which the formula changes method.
SEAMS = [
    [3.0, 6.0],
    [1.0, 0.5],
    [0.5, 3.5],
    [20.0, 10.0],
    [20.0, 20.0],
    [20.0, 30.0],
    [100.0, 49.0],
]

LEGENDRE = mp.calculus.quadrature.GaussLegendre(mp.mp).calc_nodes(5, 200)


def smaller_tail(a: mp.mpf, x: mp.mpf, side: int) -> mp.mpf:
    """Integrates outward from log(x). A fixed rule's error is smooth, so differences stay right."""
    with mp.extradps(30):
        gap = abs(x - a)
        reach = 120 / (gap + mp.sqrt(gap**2 + 120 * x))
        steps = ((side * reach * (node + 1) / 2, weight) for node, weight in LEGENDRE)
        area = sum(weight * mp.exp(a * t - x * (mp.exp(t) - 1)) for t, weight in steps)
        return mp.exp(a * mp.log(x) - x - mp.loggamma(a)) * area * reach / 2


def tail(a: mp.mpf, x: mp.mpf, side: int) -> mp.mpf:
    # Rounding keeps the neighbours of a point on one side of each choice.
    shape, point = float(a), float(x)
    if shape > 1000 or point > 2 * shape + 100:
        small_side = -1 if point < shape else 1
        small = smaller_tail(a, x, small_side)
        return small if side == small_side else 1 - small
    # DLMF 8.5.1, with the digits that the upper tail loses to cancellation.
    with mp.extradps(30 + int(max(point - shape, 0) / 2)):
        p = mp.exp(a * mp.log(x) - x - mp.loggamma(a + 1)) * mp.hyp1f1(1, a + 1, x)
        return p if side < 0 else 1 - p


def lower(a: mp.mpf, x: mp.mpf) -> mp.mpf:
    return tail(a, x, -1)


def upper(a: mp.mpf, x: mp.mpf) -> mp.mpf:
    return tail(a, x, 1)


def shape_and_point(r: Random, largest: float) -> list[float]:
    shape = magnitude(r, 1e-20, largest) if r.random() < 0.8 else r.uniform(10, 200)
    near_the_mean = abs(shape + r.gauss(0, r.choice([2, 20])) * shape**0.5)
    return [shape, r.choice([near_the_mean, shape * r.uniform(0.2, 2), magnitude(r, 1e-30, 1e14)])]
