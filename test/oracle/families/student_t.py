"""Student's t distribution."""

from random import Random

import mpmath as mp

from oracle.incomplete_beta import lbeta, lower_tail
from oracle.reference import Point, magnitude, reference, signed, tails


def point(r: Random) -> Point:
    mu, sigma = r.choice([0.0, signed(r, 1e-3, 1e3)]), magnitude(r, 1e-6, 1e6)
    return [
        mu + sigma * signed(r, 1e-12, r.choice([1e3, 1e60])),
        magnitude(r, 1e-9, 1e13),
        mu,
        sigma,
    ]


def lpdf(y: mp.mpf, nu: mp.mpf, mu: mp.mpf, sigma: mp.mpf) -> mp.mpf:
    kernel = (nu + 1) / 2 * mp.log1p(((y - mu) / sigma) ** 2 / nu)
    return -lbeta(nu / 2, 0.5) - mp.log(nu) / 2 - mp.log(sigma) - kernel


def below(z: mp.mpf, nu: mp.mpf) -> mp.mpf:
    beyond = lower_tail(nu / 2, 0.5, nu, z**2) / 2 if z else mp.mpf(0.5)
    return beyond if z < 0 else 1 - beyond


SEAMS = [[0.0, 3.0, 0.0, 2.5], [1.0, 1.0, 0.0, 1.0], [1e-9, 2.0, 0.0, 1.0], [-1e50, 1.0, 0.0, 1.0]]

reference("student_t_lpdf", lpdf, point, SEAMS, 80)
tails(
    "student_t",
    lambda y, nu, mu, sigma: below((y - mu) / sigma, nu),
    lambda y, nu, mu, sigma: below((mu - y) / sigma, nu),
    point,
    points=SEAMS,
    digits=60,
)
