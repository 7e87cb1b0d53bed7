"""Continuous distributions whose density and tails are elementary."""

import math
from collections.abc import Callable
from random import Random

import mpmath as mp

from oracle.reference import (
    Definition,
    Domain,
    Point,
    log_uniform,
    magnitude,
    reference,
    signed,
    tails,
)


def family(
    name: str,
    log_density: Definition,
    lower: Definition,
    upper: Definition,
    domain: Domain,
    *points: Point,
) -> None:
    reference(f"{name}_lpdf", log_density, domain, points)
    tails(name, lower, upper, domain, points=points)


def placed(r: Random, z: float) -> Point:
    mu, sigma = signed(r, 1e-9, 1e3), magnitude(r, 1e-6, 1e9)
    return [mu + sigma * z, mu, sigma]


def location_scale(
    name: str, standard: list[Definition], z: Callable[[Random], float], *seams: float
) -> None:
    """`standard` is the log density and the two tails."""
    log_density, lower, upper = standard
    family(
        name,
        lambda y, mu, sigma: log_density((y - mu) / sigma) - mp.log(sigma),
        lambda y, mu, sigma: lower((y - mu) / sigma),
        lambda y, mu, sigma: upper((y - mu) / sigma),
        lambda r: placed(r, z(r)),
        *([seam, 0.0, 1.0] for seam in seams),
    )


def logistic(z: mp.mpf) -> mp.mpf:
    return 1 / (1 + mp.exp(-z))


def skewed_lower(z: mp.mpf, tau: mp.mpf) -> mp.mpf:
    return tau * mp.exp(2 * (1 - tau) * z) if z < 0 else tau - (1 - tau) * mp.expm1(-2 * tau * z)


def skewed_log_density(z: mp.mpf, tau: mp.mpf) -> mp.mpf:
    return mp.log(2 * tau * (1 - tau)) + 2 * z * (1 - tau if z < 0 else -tau)


def any_probability(r: Random) -> float:
    return r.choice([r.random(), log_uniform(r, 1e-12, 1), 1 - log_uniform(r, 1e-9, 1)])


location_scale(
    "cauchy",
    [
        lambda z: -mp.log(mp.pi * (1 + z * z)),
        lambda z: mp.atan2(1, -z) / mp.pi,
        lambda z: mp.atan2(1, z) / mp.pi,
    ],
    lambda r: signed(r, 1e-6, 1e30),
    0.0,
)
location_scale(
    "logistic",
    [lambda z: mp.log(logistic(z) * logistic(-z)), logistic, lambda z: logistic(-z)],
    lambda r: signed(r, 1e-6, 1e5),
    0.0,
    1e-4,
)
location_scale(
    "double_exponential",
    [
        lambda z: skewed_log_density(z, 0.5),
        lambda z: skewed_lower(z, 0.5),
        lambda z: skewed_lower(-z, 0.5),
    ],
    lambda r: signed(r, 1e-6, 1e5),
)
location_scale(
    "gumbel",
    [lambda z: -z - mp.exp(-z), lambda z: mp.exp(-mp.exp(-z)), lambda z: -mp.expm1(-mp.exp(-z))],
    lambda r: max(signed(r, 1e-6, 1e4), -magnitude(r, 1, 600)),
    1e-4,
    6.9,
    6.91,
)
family(
    "skew_double_exponential",
    lambda y, mu, sigma, tau: skewed_log_density((y - mu) / sigma, tau) - mp.log(sigma),
    lambda y, mu, sigma, tau: skewed_lower((y - mu) / sigma, tau),
    lambda y, mu, sigma, tau: skewed_lower((mu - y) / sigma, 1 - tau),
    lambda r: [*placed(r, signed(r, 1e-6, 1e5)), any_probability(r)],
)


def between(r: Random) -> Point:
    low, width = signed(r, 1e-9, 10), magnitude(r, 1e-2, 1e9)
    return [low + width * any_probability(r), low, low + width]


family(
    "uniform",
    lambda y, low, high: -mp.log(high - low),
    lambda y, low, high: (y - low) / (high - low),
    lambda y, low, high: (high - y) / (high - low),
    between,
    [1.0, 0.0, 2.0],
)


def from_hazard(name: str, log_rate: Definition, total: Definition, domain: Domain) -> None:
    """A distribution with this log hazard and cumulative hazard."""
    family(
        name,
        lambda *x: log_rate(*x) - total(*x),
        lambda *x: -mp.expm1(-total(*x)),
        lambda *x: mp.exp(-total(*x)),
        domain,
    )


def positives(r: Random, count: int) -> list[float]:
    return [magnitude(r, 1e-9, 1e9) for _ in range(count)]


def powered(r: Random, sign: int) -> Point:
    """y, shape and scale, where sign * shape * log(y / scale) is at most 600."""
    shape, scale = magnitude(r, 1e-9, 1e5), magnitude(r, 1e-9, 1e9)
    w = min(signed(r, 1e-6, 1e3), magnitude(r, 1, 600))
    return [scale * math.exp(sign * max(-40, min(w / shape, 40))), shape, scale]


def above_minimum(r: Random) -> Point:
    scale, shape = positives(r, 2)
    return [scale * (1 + magnitude(r, 1e-9, 1e20)), scale, shape]


from_hazard(
    "exponential", lambda y, beta: mp.log(beta), lambda y, beta: y * beta, lambda r: positives(r, 2)
)
from_hazard(
    "rayleigh",
    lambda y, sigma: mp.log(y / sigma**2),
    lambda y, sigma: (y / sigma) ** 2 / 2,
    lambda r: positives(r, 2),
)
from_hazard(
    "weibull",
    lambda y, alpha, sigma: mp.log(alpha / y) + alpha * mp.log(y / sigma),
    lambda y, alpha, sigma: (y / sigma) ** alpha,
    lambda r: powered(r, 1),
)
from_hazard(
    "pareto",
    lambda y, y_min, alpha: mp.log(alpha / y),
    lambda y, y_min, alpha: alpha * mp.log(y / y_min),
    above_minimum,
)
from_hazard(
    "pareto_type_2",
    lambda y, mu, scale, alpha: mp.log(alpha / (scale + y - mu)),
    lambda y, mu, scale, alpha: alpha * mp.log1p((y - mu) / scale),
    lambda r: [*placed(r, magnitude(r, 1e-5, 1e20)), magnitude(r, 1e-12, 1e9)],
)
family(
    "frechet",
    lambda y, alpha, sigma: mp.log(alpha / y) + alpha * mp.log(sigma / y) - (sigma / y) ** alpha,
    lambda y, alpha, sigma: mp.exp(-((sigma / y) ** alpha)),
    lambda y, alpha, sigma: -mp.expm1(-((sigma / y) ** alpha)),
    lambda r: powered(r, -1),
)


def scale_then_shape(r: Random) -> Point:
    y, shape, scale = powered(r, r.choice([-1, 1]))
    return [y, scale, shape]


reference(
    "loglogistic_lpdf",
    lambda y, a, b: mp.log(b / y * (y / a) ** b / (1 + (y / a) ** b) ** 2),
    scale_then_shape,
)
reference("loglogistic_cdf", lambda y, a, b: 1 / (1 + (a / y) ** b), scale_then_shape)
