"""The Bessel functions of integer order."""

from random import Random

import mpmath as mp

from oracle.reference import Point, log_uniform, magnitude, reference

# Where a method changes.
SEAMS: list[Point] = [[0, 2.0], [1, 8.0], [1, 1.0], [12, 12.0], [26, 18.0], [24, 32.0], [40, 3.0]]


def point(r: Random, largest: float, both_signs: bool) -> Point:
    n = r.choice([r.randint(0, 2), r.randint(2, 15), round(log_uniform(r, 10, 300))])
    turning = (n + 1) * r.uniform(0.4, 1.5)
    x = r.choice([magnitude(r, 1e-200, largest), log_uniform(r, 1e-3, 700), turning])
    return [r.choice([n, n, -n]), r.choice([x, x, -x]) if both_signs else x]


def bessel_i(n: int, x: mp.mpf) -> mp.mpf:
    """DLMF 10.27.1; at a negative order mpmath's series can fail to converge."""
    return mp.besseli(abs(n), x)


def bessel_k(n: int, x: mp.mpf) -> mp.mpf:
    """The trapezoid rule on DLMF 10.32.9; mpmath's own method is slow at an integer order."""
    if x < 0.01 or x > 2 * mp.mp.dps + n * n:
        return mp.besselk(n, x)
    step = 2.0 ** -(1 + int(mp.log(mp.mp.dps + x + abs(n), 3)))
    total, term, k = mp.exp(-x) / 2, mp.inf, 1
    while term > total * mp.eps:
        term = mp.exp(-x * mp.cosh(k * step)) * mp.cosh(n * k * step)
        total, k = total + term, k + 1
    return total * step


reference("bessel_first_kind", mp.besselj, lambda r: point(r, 1e8, True), SEAMS, digits=80)
reference("bessel_second_kind", mp.bessely, lambda r: point(r, 1e8, False), SEAMS, digits=80)
reference("modified_bessel_first_kind", bessel_i, lambda r: point(r, 720, True), SEAMS, digits=60)
reference("modified_bessel_second_kind", bessel_k, lambda r: point(r, 750, False), SEAMS, digits=48)
