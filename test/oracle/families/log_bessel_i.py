"""The log of the modified Bessel function of the first kind, and the von Mises distribution."""

import math
from itertools import pairwise
from random import Random

import mpmath as mp

from oracle.incomplete_gamma import LEGENDRE
from oracle.reference import Point, log_uniform, magnitude, reference, signed, tails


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


def angle_point(r: Random) -> Point:
    kappa = magnitude(r, 1e-10, 1e14)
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


def narrow_mass(low: mp.mpf, high: mp.mpf, kappa: mp.mpf) -> mp.mpf:
    """Integrates each monotone stretch from its top, until the density has fallen by exp(-130)."""
    with mp.extradps(15):
        turns = range(int(mp.ceil(low / mp.pi)), int(mp.ceil(high / mp.pi)))
        total = mp.mpf(0)
        for ends in pairwise([low, *(k * mp.pi for k in turns), high]):
            top, bottom = sorted(abs(t - mp.nint(t / (2 * mp.pi)) * 2 * mp.pi) for t in ends)
            half = (min(bottom, mp.acos(max(mp.cos(top) - 130 / kappa, -1))) - top) / 2
            heights = (w * mp.exp(kappa * mp.cos(top + half * (1 + s))) for s, w in LEGENDRE)
            total += half * sum(heights)
        return total / (2 * mp.pi * mp.besseli(0, kappa))


reference(
    "von_mises_lpdf",
    lambda y, mu, kappa: kappa * mp.cos(y - mu) - mp.log(2 * mp.pi * mp.besseli(0, kappa)),
    angle_point,
    [[0.1, 0.0, 40.0]],
)


def upper(y: mp.mpf, mu: mp.mpf, kappa: mp.mpf) -> mp.mpf:
    arc = mass if kappa < 100 else narrow_mass
    p = arc(y - mu, mp.pi - mu, kappa)
    return p if p < 0.9 else 1 - arc(-mp.pi - mu, y - mu, kappa)


tails("von_mises", lambda y, mu, kappa: upper(-y, -mu, kappa), upper, angle_point, digits=60)
