"""The beta function, the incomplete beta function, and the beta distribution."""

from functools import cache
from random import Random

import mpmath as mp

from oracle.incomplete_beta import both_tails, lbeta, lower_tail
from oracle.reference import Point, log_uniform, magnitude, reference, tails


def shapes(r: Random, limit: float) -> Point:
    return [magnitude(r, 1 / limit, limit), magnitude(r, 1 / limit, limit)]


def beta_point(r: Random) -> Point:
    a, b = shapes(r, 1e10)
    near_the_mean = mp.mpf(a) / b * mp.exp(r.gauss(0, 2) * min(2, (1 / a + 1 / b) ** 0.5))
    odds = r.choice([near_the_mean, magnitude(r, 1e-40, 1e12)])
    return [min(float(odds / (1 + odds)), 1 - 1e-12), a, b]


def proportion_point(r: Random) -> Point:
    mu = r.choice([r.random(), log_uniform(r, 1e-9, 1), 1 - log_uniform(r, 1e-6, 1)])
    kappa = magnitude(r, 1e-8, 1e7)
    near_the_mean = mu + r.gauss(0, 2) * (mu * (1 - mu) / (1 + kappa)) ** 0.5
    y = r.choice([near_the_mean, near_the_mean, log_uniform(r, 1e-30, 1)])
    return [y if 0 < y < 1 else r.random(), mu, kappa]


def beta_lpdf(y: mp.mpf, a: mp.mpf, b: mp.mpf) -> mp.mpf:
    return (a - 1) * mp.log(y) + (b - 1) * mp.log1p(-y) - lbeta(a, b)


def newton(a: mp.mpf, b: mp.mpf, p: mp.mpf, t: mp.mpf) -> mp.mpf:
    """Improves t, the log odds of a quantile."""
    tail = lower_tail(a, b, mp.exp(t), 1)
    log_weight = -a * mp.log1p(mp.exp(-t)) - b * mp.log1p(mp.exp(t)) - lbeta(a, b)
    return t + mp.log(p / tail) * tail / mp.exp(log_weight)


@cache
def rough_log_odds(*point: float) -> mp.mpf:
    a, b, p = map(mp.mpf, point)
    before, t = mp.inf, mp.log(a / b)
    while abs(t - before) > 1e-20:
        before, t = t, newton(a, b, p, t)
    return t


def quantile(a: mp.mpf, b: mp.mpf, p: mp.mpf) -> mp.mpf:
    t = rough_log_odds(*(float(mp.nstr(v, 12)) for v in (a, b, p)))
    for _ in range(4):
        t = newton(a, b, p, t)
    return 1 / (1 + mp.exp(-t))


def quantile_point(r: Random) -> Point:
    p = r.choice([r.random(), log_uniform(r, 1e-30, 1), 1 - log_uniform(r, 1e-6, 1)])
    return [magnitude(r, 5e-3, 1e4), magnitude(r, 5e-3, 1e8), p]


SEAMS = [[0.5, 3.0, 3.0], [0.2, 0.01, 2.0], [0.4, 32.0, 40.0], [0.3, 1.0, 1.0], [0.7, 1.0, 8.0]]

reference("lbeta", lbeta, lambda r: shapes(r, 1e25), [[1.0, 1.0], [8.0, 8.0], [4.0, 0.0625]], 160)
reference("beta", lambda a, b: mp.exp(lbeta(a, b)), lambda r: shapes(r, 1e4), digits=60)
reference(
    "inc_beta",
    lambda a, b, x: lower_tail(a, b, x, 1 - x),
    lambda r: (lambda p: [p[1], p[2], p[0]])(beta_point(r)),
    digits=76,
)
reference("inv_inc_beta", quantile, quantile_point, [[2.0, 3.0, 0.5]], 60)
reference("beta_lpdf", beta_lpdf, beta_point, [*SEAMS, [0.25000001, 1e14, 3e14]], 80)
tails("beta", *both_tails(lambda y, a, b: (a, b, y, 1 - y)), beta_point, points=SEAMS, digits=76)
reference(
    "beta_proportion_lpdf",
    lambda y, mu, kappa: beta_lpdf(y, mu * kappa, (1 - mu) * kappa),
    proportion_point,
    [[0.3000001, 0.3, 1e13], [0.5, 0.5, 2.0], [0.5, 0.5, 128.0]],
    80,
)
tails(
    "beta_proportion",
    *both_tails(lambda y, mu, kappa: (mu * kappa, (1 - mu) * kappa, y, 1 - y)),
    proportion_point,
    points=[[0.30001, 0.3, 1e9], [0.4, 0.5, 2.0]],
    digits=60,
)
