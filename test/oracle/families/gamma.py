"""The gamma function, its derivatives, and the gamma distribution."""

from random import Random

import mpmath as mp

from oracle.reference import Point, magnitude, reference, tails


def off_the_poles(r: Random) -> Point:
    return [magnitude(r, 1e-60, 1e60) if r.random() < 0.7 else -magnitude(r, 1e-20, 1e3)]


SEAMS = [[0.5], [1.0], [1.5], [2.0], [7.5], [8.0], [12.0], [-0.5]]

reference("lgamma", lambda x: mp.re(mp.loggamma(x)), off_the_poles, SEAMS)
reference("digamma", mp.digamma, off_the_poles, SEAMS)
reference("trigamma", lambda x: mp.psi(1, x), off_the_poles, SEAMS)


def gamma_point(r: Random) -> Point:
    shape, rate = magnitude(r, 1e-8, 1e3), magnitude(r, 1e-8, 1e8)
    near_the_mean = abs(shape + r.gauss(0, 3) * shape**0.5)
    return [r.choice([near_the_mean, magnitude(r, 1e-30, 1e4)]) / rate, shape, rate]


def any_shape(r: Random) -> Point:
    shape, rate = magnitude(r, 1e-14, 1e14), magnitude(r, 1e-8, 1e8)
    near_the_mean = abs(shape + r.gauss(0, 3) * shape**0.5)
    return [r.choice([near_the_mean, magnitude(r, 1e-30, 1e14)]) / rate, shape, rate]


def inverted(r: Random) -> Point:
    y, shape, rate = any_shape(r)
    return [1 / y, shape, rate]


reference(
    "gamma_lpdf",
    lambda y, a, b: a * mp.log(b) - mp.loggamma(a) + (a - 1) * mp.log(y) - b * y,
    any_shape,
    [[125.0, 100.0, 1.0]],
)
reference(
    "inv_gamma_lpdf",
    lambda y, a, b: a * mp.log(b) - mp.loggamma(a) - (a + 1) * mp.log(y) - b / y,
    inverted,
)
tails(
    "gamma",
    lambda y, a, b: mp.gammainc(a, 0, b * y, regularized=True),
    lambda y, a, b: mp.gammainc(a, b * y, mp.inf, regularized=True),
    gamma_point,
    points=[[4.0, 3.0, 1.0], [0.5, 1.0, 1.0], [12.0, 8.0, 1.0], [4.0, 8.0, 1.0]],
    digits=60,
)
