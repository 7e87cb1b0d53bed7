"""The gamma, inverse gamma and chi-square distributions."""

from collections.abc import Callable
from random import Random

import mpmath as mp

from oracle.incomplete_gamma import lower, shape_and_point, upper
from oracle.reference import Domain, Point, magnitude, reference, tails

Standardise = Callable[..., tuple[mp.mpf, mp.mpf]]


def family(name: str, standardise: Standardise, domain: Domain) -> None:
    """`standardise` gives a shape, and a gamma variate proportional to y or to its inverse."""

    def log_density(y: mp.mpf, *parameters: mp.mpf) -> mp.mpf:
        a, x = standardise(y, *parameters)
        return a * mp.log(x) - x - mp.loggamma(a) - mp.log(y)

    below, above = (upper, lower) if "inv" in name else (lower, upper)
    reference(f"{name}_lpdf", log_density, domain, digits=200)
    tails(
        name,
        lambda *x: below(*standardise(*x)),
        lambda *x: above(*standardise(*x)),
        domain,
        digits=80,
    )


def domain(arguments: Callable[[float, float, float], Point]) -> Domain:
    def point(r: Random) -> Point:
        a, x = shape_and_point(r, 1e14)
        return arguments(a, x, magnitude(r, 1e-8, 1e8))

    return point


family("gamma", lambda y, a, b: (a, b * y), domain(lambda a, x, b: [x / b, a, b]))
family("inv_gamma", lambda y, a, b: (a, b / y), domain(lambda a, x, b: [b / x, a, b]))
family("chi_square", lambda y, nu: (nu / 2, y / 2), domain(lambda a, x, _: [2 * x, 2 * a]))
family("inv_chi_square", lambda y, nu: (nu / 2, 0.5 / y), domain(lambda a, x, _: [0.5 / x, 2 * a]))
family(
    "scaled_inv_chi_square",
    lambda y, nu, s: (nu / 2, nu * s**2 / (2 * y)),
    domain(lambda a, x, s: [a * s**2 / x, 2 * a, s]),
)
