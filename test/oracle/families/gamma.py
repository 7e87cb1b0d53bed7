"""The gamma function, its derivatives and its incomplete forms."""

from random import Random

import mpmath as mp

from oracle.incomplete_gamma import SEAMS as TAIL_SEAMS
from oracle.incomplete_gamma import lower, shape_and_point, upper
from oracle.reference import Point, magnitude, reference


def off_the_poles(r: Random) -> Point:
    return [magnitude(r, 1e-60, 1e60) if r.random() < 0.7 else -magnitude(r, 1e-20, 1e3)]


SEAMS = [[0.5], [1.0], [1.5], [2.0], [7.5], [8.0], [12.0], [-0.5]]

reference("lgamma", lambda x: mp.re(mp.loggamma(x)), off_the_poles, SEAMS)
reference("digamma", mp.digamma, off_the_poles, SEAMS)
reference("trigamma", lambda x: mp.psi(1, x), off_the_poles, SEAMS)
reference(
    "tgamma",
    mp.gamma,
    lambda r: [r.choice([-1, 1]) * magnitude(r, 1e-30, 170)],
    [*SEAMS, [23.9], [24.0]],
)


def dimension_and_point(r: Random) -> Point:
    k = r.randint(1, 12)
    return [k, (k - 1) / 2 + magnitude(r, 1e-6, 1e20)]


reference(
    "lmgamma",
    lambda k, x: k * (k - 1) * mp.log(mp.pi) / 4 + sum(mp.loggamma(x - j / 2) for j in range(k)),
    dimension_and_point,
)
reference("gamma_p", lower, lambda r: shape_and_point(r, 1e24), TAIL_SEAMS, digits=100)
reference("gamma_q", upper, lambda r: shape_and_point(r, 1e24), TAIL_SEAMS, digits=100)
