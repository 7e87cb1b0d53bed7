"""The log of the modified Bessel function of the first kind, and the von Mises distribution."""

import math
from random import Random

import mpmath as mp

from oracle.reference import Point, log_uniform, magnitude, reference, signed


def order_and_point(r: Random) -> Point:
    order = r.choice([magnitude(r, 1e-12, 500), magnitude(r, 1e-3, 100), -magnitude(r, 1e-9, 1)])
    return [order, r.choice([magnitude(r, 1e-30, 1e12), r.uniform(2, 60)])]


reference(
    "log_modified_bessel_first_kind",
    lambda v, z: mp.log(mp.besseli(v, z)),
    order_and_point,
    [[0.0, 4.1], [0.0, 12.0], [0.0, 40.0], [1e-3, 39.0], [24.0, 32.0], [-0.999999, 2.0]],
    digits=160,
)


def angle_point(r: Random, largest: float) -> Point:
    kappa = magnitude(r, 1e-10, largest)
    mu = r.choice([0.0, r.uniform(-3, 3), signed(r, 1e-3, 50)])
    near_the_mode = math.remainder(mu + r.gauss(0, 4) / math.sqrt(kappa), math.tau)
    near_an_end = r.choice([-1, 1]) * (math.pi - log_uniform(r, 1e-6, 1))
    return [r.choice([near_the_mode, near_an_end, r.uniform(-3.14, 3.14)]), mu, kappa]


def mass(low: mp.mpf, high: mp.mpf, kappa: mp.mpf) -> mp.mpf:
    """Integrates the Fourier series of DLMF 10.35.2, with digits to spare for its cancellation."""
    with mp.extradps(int(kappa)):
        count = int(math.sqrt(5 * mp.mp.dps * float(kappa))) + mp.mp.dps // 2
        turns = mp.expj(low), mp.expj(high)
        powers = [turn**count for turn in turns]
        ratio = total = mp.mpf(0)
        for k in range(count, 0, -1):
            ratio = 1 / (2 * k / kappa + ratio)  # I_k / I_(k - 1), DLMF 10.33.1
            total = ratio * (total + (powers[1].imag - powers[0].imag) / k)
            powers = [power * turn.conjugate() for power, turn in zip(powers, turns, strict=True)]
        return ((high - low) / 2 + total) / mp.pi


reference(
    "von_mises_lpdf",
    lambda y, mu, kappa: kappa * mp.cos(y - mu) - mp.log(2 * mp.pi * mp.besseli(0, kappa)),
    lambda r: angle_point(r, 1e14),
    [[0.1, 0.0, 40.0]],
)


def log_upper(y: mp.mpf, mu: mp.mpf, kappa: mp.mpf) -> mp.mpf:
    p = mass(y - mu, mp.pi - mu, kappa)
    return mp.log(p) if p < 0.5 else mp.log1p(-mass(-mp.pi - mu, y - mu, kappa))


def cdf_point(r: Random) -> Point:
    """A cdf is the exp of its log, so its curvature is lost where it is tiny and nearly linear."""
    y, mu, kappa = angle_point(r, 100)
    return [max(y, -3.1), mu, max(kappa, 1e-4)]


reference("von_mises_lccdf", log_upper, lambda r: angle_point(r, 100), digits=60)
reference(
    "von_mises_lcdf",
    lambda y, mu, kappa: log_upper(-y, -mu, kappa),
    lambda r: angle_point(r, 100),
    digits=60,
)
reference(
    "von_mises_cdf", lambda y, mu, kappa: mass(-mp.pi - mu, y - mu, kappa), cdf_point, digits=60
)
