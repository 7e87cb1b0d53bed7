"""The binomial and negative binomial families."""

from random import Random

import mpmath as mp

from oracle.incomplete_beta import both_tails, lbeta
from oracle.reference import Point, log_uniform, magnitude, reference, signed, tails


def count_near(r: Random, mean: float, variance: float, top: int) -> int:
    near = mean + r.gauss(0, 3) * variance**0.5
    return int(min(max(r.choice([near, near, r.randint(0, 3), magnitude(r, 1, top + 1)]), 0), top))


def binomial_point(r: Random, cdf: int = 0) -> Point:
    trials = int(magnitude(r, 1, 2e9))
    p = r.choice([r.random(), log_uniform(r, 1e-20, 1), 1 - log_uniform(r, 1e-12, 1)])
    return [count_near(r, trials * p, trials * p * (1 - p), trials - cdf), trials, p]


def binomial_lpmf(n: int, trials: int, log_p: mp.mpf, log_q: mp.mpf) -> mp.mpf:
    coefficient = -lbeta(n + 1, trials - n + 1) - mp.log(trials + 1) if 0 < n < trials else 0
    return coefficient + n * log_p + (trials - n) * log_q


reference(
    "binomial_lpmf",
    lambda n, trials, p: binomial_lpmf(n, trials, mp.log(p), mp.log1p(-p)),
    binomial_point,
    [[1000, 2047, 0.5], [1000, 2048, 0.5], [32, 4000, 0.01]],
    60,
)
reference(
    "binomial_logit_lpmf",
    lambda n, trials, t: binomial_lpmf(n, trials, -mp.log1p(mp.exp(-t)), -mp.log1p(mp.exp(t))),
    lambda r: [*binomial_point(r)[:2], signed(r, 1e-10, 100)],
    [[3, 10, 0.0]],
)
tails(
    "binomial",
    *both_tails(lambda n, trials, p: (trials - n, n + 1, 1 - p, p)),
    lambda r: binomial_point(r, cdf=1),
    points=[[2, 5, 0.5], [0, 1, 0.5]],
    digits=88,
)


def mean_point(r: Random) -> Point:
    top = 2_000_000_000
    mu, phi = magnitude(r, 1e-15, top), magnitude(r, 1e-12, 1e15)
    return [count_near(r, mu, mu + mu * mu / phi, top), mu, phi]


def shape_point(r: Random) -> Point:
    n, mu, phi = mean_point(r)
    return [n, phi, phi / mu]


def log_mean_point(r: Random) -> Point:
    n, mu, phi = mean_point(r)
    return [n, float(mp.log(mu)), phi]


def neg_binomial_lpmf(n: int, mu: mp.mpf, phi: mp.mpf) -> mp.mpf:
    coefficient = -lbeta(n, phi) - mp.log(n) if n else 0
    return coefficient - phi * mp.log1p(mu / phi) - n * mp.log1p(phi / mu)


SEAMS = [[1, 1e-14, 1.0], [0, 2.0, 2.0], [1, 1.0, 1.0], [2040, 2000.0, 8.0], [3, 2.0, 0.01]]

reference("neg_binomial_lpmf", lambda n, a, b: neg_binomial_lpmf(n, a / b, a), shape_point, SEAMS)
reference("neg_binomial_2_lpmf", neg_binomial_lpmf, mean_point, SEAMS)
reference(
    "neg_binomial_2_log_lpmf",
    lambda n, eta, phi: neg_binomial_lpmf(n, mp.exp(eta), phi),
    log_mean_point,
    [[2, 0.0, 1.0], [1, -30.0, 1.0]],
)
tails(
    "neg_binomial",
    *both_tails(lambda n, alpha, beta: (alpha, n + 1, beta, 1)),
    shape_point,
    points=SEAMS,
    digits=60,
)
tails(
    "neg_binomial_2",
    *both_tails(lambda n, mu, phi: (phi, n + 1, phi, mu)),
    mean_point,
    points=SEAMS,
    digits=72,
)
