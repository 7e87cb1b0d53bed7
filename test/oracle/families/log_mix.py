"""The log of a mixture of two densities."""

from random import Random

import mpmath as mp

from oracle.reference import Point, log_uniform, reference, signed


def mixture(r: Random) -> Point:
    theta = r.choice([r.random(), log_uniform(r, 1e-40, 1), 1 - log_uniform(r, 1e-15, 1)])
    first = signed(r, 1e-20, 1e3)
    return [theta, first, r.choice([signed(r, 1e-20, 1e3), first + signed(r, 1e-10, 100)])]


reference(
    "log_mix",
    lambda t, a, b: mp.log(t * mp.exp(a) + (1 - t) * mp.exp(b)),
    mixture,
    [[0.3, 1e-4, 0.0], [1e-20, 0.1, 0.0], [0.5, 0.5, -0.5], [1e-100, 0.0, -700.0]],
    digits=700,
)
