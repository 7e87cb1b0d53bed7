"""The Poisson family."""

import math
from random import Random

import mpmath as mp

from oracle.incomplete_gamma import lower, upper
from oracle.reference import Point, magnitude, reference, tails


def count_and_rate(r: Random) -> Point:
    n = int(magnitude(r, 0.5, 2e9))
    near_the_mean = abs(n + r.gauss(0, 3) * (n + 1) ** 0.5)
    return [n, r.choice([near_the_mean, n * r.uniform(0.3, 2) + 0.1, magnitude(r, 1e-100, 1e12)])]


def count_and_log_rate(r: Random) -> Point:
    n, rate = count_and_rate(r)
    return [n, math.log(rate)]


reference(
    "poisson_lpmf",
    lambda n, rate: n * mp.log(rate) - rate - mp.loggamma(n + 1),
    count_and_rate,
    [[99, 90.0], [100, 125.0], [100, 75.0]],
    digits=300,
)
reference(
    "poisson_log_lpmf",
    lambda n, alpha: n * alpha - mp.exp(alpha) - mp.loggamma(n + 1),
    count_and_log_rate,
    digits=300,
)
tails(
    "poisson",
    lambda n, rate: upper(mp.mpf(n + 1), rate),
    lambda n, rate: lower(mp.mpf(n + 1), rate),
    count_and_rate,
    digits=60,
)
