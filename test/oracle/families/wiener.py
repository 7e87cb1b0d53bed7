"""The Wiener first passage time distribution, from its series in modes and in images."""

import math
from random import Random

import mpmath as mp

from oracle.reference import Definition, Point, log_uniform, magnitude, reference, signed

DENSITY, LOWER, UPPER = 0, -1, 1


def log_density(
    y: mp.mpf, a: mp.mpf, tau: mp.mpf, beta: mp.mpf, delta: mp.mpf, sd: mp.mpf = 0
) -> mp.mpf:
    t, w = y - tau, 1 - beta
    u, q = t / a**2, 1 + sd**2 * t
    count = 2 + math.isqrt(int(mp.mp.dps * min(u, 0.4 / u) * 1.2))
    if u < 0.6:
        images = (w + 2 * k for k in range(-count, count + 1))
        series = mp.fsum(x * mp.exp(-x * x / (2 * u)) for x in images) / mp.sqrt(2 * mp.pi * u**3)
    else:
        modes = (mp.pi * k for k in range(1, count + 1))
        series = mp.fsum(x * mp.sin(x * w) * mp.exp(-x * x * u / 2) for x in modes)
    drift = ((sd * a * w) ** 2 + 2 * a * delta * w - delta**2 * t) / (2 * q)
    return mp.log(series / (a**2 * mp.sqrt(q))) + drift


def transform(rate: mp.mpf, w: mp.mpf, v: mp.mpf, spread: mp.mpf) -> mp.mpf:
    """The density's Laplace transform at separation 1, averaged over the starts."""
    q = mp.sqrt(v * v + 2 * rate)

    def mean_exp(c: mp.mpf) -> mp.mpf:
        half = c * spread / 2
        return mp.exp(c * w) * (mp.sinh(half) / half if half else 1)

    return (mp.exp(q) * mean_exp(v - q) - mp.exp(-q) * mean_exp(v + q)) / (2 * mp.sinh(q))


def integral(order: int, u: mp.mpf, w: mp.mpf, v: mp.mpf, spread: mp.mpf) -> mp.mpf:
    """The density at separation 1, averaged over the starts and integrated from u up that often."""
    if u <= 0:
        rate = +mp.eps
        with mp.workdps(mp.mp.dps * (order + 1)):
            ever = transform(rate, w, v, spread)
            return (
                ever if order == 1 else (ever - transform(2 * rate, w, v, spread)) / rate - ever * u
            )
    ends = [w + spread / 2, w - spread / 2] if spread else [w]
    turns = [mp.expjpi(end) for end in ends]
    waves = [mp.exp(v * end - v * v * u / 2) for end in ends]
    base, total = mp.exp(-(mp.pi**2) * u / 2), mp.mpf(0)
    decay, base = base, base * base
    for k in range(1, 3 + math.isqrt(int(0.47 * mp.mp.dps / u))):
        x = mp.pi * k
        rate = (v * v + x * x) / 2
        waves = [wave * turn * decay for wave, turn in zip(waves, turns, strict=True)]
        decay *= base
        change = waves[0] - waves[-1]
        mean = (
            (v * change.imag - x * change.real) / (2 * rate * spread) if spread else waves[0].imag
        )
        total += x * mean / rate**order
    return total


def mass(side: int, t: mp.mpf, a: mp.mpf, w: mp.mpf, v: mp.mpf, sw: mp.mpf, st: mp.mpf) -> mp.mpf:
    u, width, order = t / a**2, st / a**2, abs(side)
    # Digits for what cancels: early modes, a narrow range, and a mass close to 1.
    least = min(x for x in (u, u - width) if x > 0)
    narrow = sum(-mp.log10(abs(x)) for x in (sw, width, w, 1 - w) if 0 < abs(x) < 1)
    with mp.extradps(int(0.22 / least + narrow + abs(v))):
        u, width = t / a**2, st / a**2
        if st:
            late = integral(order + 1, u - width, w, v, sw) - integral(order + 1, u, w, v, sw)
            late /= width
        else:
            late = integral(order, u, w, v, sw)
        found = integral(1, mp.mpf(0), w, v, sw) - late if side == LOWER else late
        return found / a**2 if side == DENSITY else found


def log_mass(side: int) -> Definition:
    def definition(y: mp.mpf, a: mp.mpf, tau: mp.mpf, beta: mp.mpf, *rest: mp.mpf) -> mp.mpf:
        delta, sd, sw, st = (*rest, 0, 0, 0)[:4]
        # The mean over drifts is by the trapezoid rule. Two points do for a derivative at sd = 0.
        rule = [(0, 1)] if sd == 0 else [(-1, 0.5), (1, 0.5)]
        if sd > 1e-6:
            step = 1 / (1.6 + 2 * sd * a)
            count = int((9 + 2 * sd * a) / step)
            rule = [(k * step, step * mp.npdf(k * step)) for k in range(-count, count + 1)]
        terms = [
            (weight, mass(side, y - tau, a, 1 - beta, (delta + z * sd) * a, sw, st))
            for z, weight in rule
        ]
        with mp.workdps(3 * mp.mp.dps):
            return mp.log(mp.fdot(terms))

    return definition


def point(r: Random, earliest: float, latest: float, drift: float, edge: float) -> list[float]:
    a = magnitude(r, 1e-3, 1e3)
    t = a * a * r.choice([log_uniform(r, earliest, latest), log_uniform(r, 0.05, 2)])
    tau = t * log_uniform(r, 1e-3, 10)
    close = log_uniform(r, edge, 0.5)
    beta = r.choice([r.uniform(0.1, 0.9), r.uniform(0.1, 0.9), close, 1 - close])
    return [t + tau, a, tau, beta, signed(r, 1e-6, drift) / a]


def drift_point(r: Random) -> Point:
    x = point(r, 1e-10, 1e8, 1e5, 1e-12)
    return [*x, magnitude(r, 1e-8, 1e4) / x[1]]


def full_point(r: Random) -> Point:
    """The table has a varying drift, which costs the oracle fifty times as much. It also has late
    times and strong drifts, where second derivatives are too small for their absolute error."""
    y, a, tau, beta, delta = point(r, 0.02, 2, 8, 0.02)
    spread = 2 * min(beta, 1 - beta) * r.choice([0, r.uniform(0.01, 0.999), r.uniform(0.01, 0.999)])
    window = (y - tau) * r.choice(
        [0, log_uniform(r, 1e-3, 0.7), r.uniform(0.1, 0.7), r.uniform(1, 3)]
    )
    return [y, a, tau, beta, delta, 0.0, spread, window]


# An ordinary point first, then where the series change.
SEAMS = [[1.1, 1.6, 0.25, 0.45, 0.8], [1.0, 2.0, 0.0, 0.5, 0.0], [0.6, 2.0, 0.0, 0.3, 0.05]]

reference("wiener_lpdf", log_density, lambda r: point(r, 1e-10, 1e8, 1e5, 1e-12), SEAMS, digits=80)
reference("wiener_lpdf/6", log_density, drift_point, [[*x, 0.7] for x in SEAMS], digits=80)
for name, tail in (("wiener_lcdf_unnorm", LOWER), ("wiener_lccdf_unnorm", UPPER)):
    reference(name, log_mass(tail), lambda r: point(r, 0.003, 1e3, 100, 1e-6), SEAMS, digits=48)
    reference(f"{name}/8", log_mass(tail), full_point, [[*SEAMS[0], 0.0, 0.2, 0.15]], digits=48)
reference("wiener_lpdf/8", log_mass(DENSITY), full_point, [[*SEAMS[0], 0.0, 0.2, 0.15]], digits=48)
