"""The normal distribution, its functions, and the distributions built on it."""

from collections.abc import Callable
from random import Random

import mpmath as mp

from oracle.reference import Point, log_uniform, magnitude, reference, signed, tails


def location_scale(r: Random) -> Point:
    return [signed(r, 1e-9, 1e9), signed(r, 1e-9, 1e9), magnitude(r, 1e-9, 1e9)]


def placed(r: Random, farthest: float) -> Point:
    mu, sigma = signed(r, 1e-9, 1e3), magnitude(r, 1e-6, 1e9)
    return [mu + sigma * signed(r, 1e-6, farthest), mu, sigma]


def positive_placed(r: Random) -> Point:
    return [magnitude(r, 1e-100, 1e100), signed(r, 1e-9, 1e3), magnitude(r, 1e-6, 1e6)]


def log_density(y: mp.mpf, mu: mp.mpf = 0, sigma: mp.mpf = 1) -> mp.mpf:
    return -(((y - mu) / sigma) ** 2) / 2 - mp.log(sigma * mp.sqrt(2 * mp.pi))


def quantile_of_log(log_p: mp.mpf) -> mp.mpf:
    """Newton's method, which converges from the left because log(Phi) is concave."""
    if log_p > -0.5:
        return -quantile_of_log(mp.log(-mp.expm1(log_p)))
    x = -mp.sqrt(-2 * log_p)
    while True:
        p = mp.ncdf(x)
        step = (log_p - mp.log(p)) * p / mp.npdf(x)
        x += step
        if step**2 < mp.eps * (1 + x * x):
            return x


def any_probability(r: Random) -> float:
    return r.choice([r.random(), log_uniform(r, 1e-280, 1), 1 - log_uniform(r, 1e-12, 1)])


def up_to(farthest: float) -> Callable[[Random], Point]:
    return lambda r: [signed(r, 1e-20, farthest)]


reference("erf", mp.erf, up_to(27))
reference("erfc", mp.erfc, up_to(27))
reference("Phi", mp.ncdf, up_to(38), [[0.0]])
reference("Phi_approx", lambda x: 1 / (1 + mp.exp(-0.07056 * x**3 - 1.5976 * x)), up_to(22))
for name in ("inv_Phi", "std_normal_qf"):
    reference(
        name,
        lambda p: quantile_of_log(mp.log(p)),
        lambda r: [any_probability(r)],
        [[0.075], [0.925], [1.4e-11], [1.38e-11]],
        digits=100,
    )
reference(
    "inv_erfc",
    lambda x: -quantile_of_log(mp.log(x / 2)) / mp.sqrt(2),
    lambda r: [2 * any_probability(r)],
    digits=100,
)
reference(
    "std_normal_log_qf",
    quantile_of_log,
    lambda r: [-magnitude(r, 1e-30, 1e15)],
    [[-745.0], [-745.5], [-0.6931], [-1e-140]],
    digits=100,
)

SEAMS = [0.0, 8.0, -8.0, 8.001, -8.001]
reference("std_normal_lpdf", log_density, up_to(1e100))
tails("std_normal", mp.ncdf, lambda z: mp.ncdf(-z), up_to(1e9), points=[[z] for z in SEAMS])
reference("normal_lpdf", log_density, location_scale)
tails(
    "normal",
    mp.ncdf,
    lambda y, mu, sigma: mp.ncdf(mu, y, sigma),
    lambda r: placed(r, 1e6),
    digits=80,
)
reference(
    "lognormal_lpdf",
    lambda y, mu, sigma: log_density(mp.log(y), mu, sigma) - mp.log(y),
    positive_placed,
)
tails(
    "lognormal",
    lambda y, mu, sigma: mp.ncdf(mp.log(y), mu, sigma),
    lambda y, mu, sigma: mp.ncdf(mu, mp.log(y), sigma),
    positive_placed,
    digits=80,
)


def modification(y: mp.mpf, mu: mp.mpf, sigma: mp.mpf, rate: mp.mpf) -> mp.mpf:
    z, k = (y - mu) / sigma, rate * sigma
    return mp.exp(k * (k / 2 - z)) * mp.ncdf(z - k)


def modified(r: Random) -> Point:
    point = placed(r, 1e4)
    return [*point, magnitude(r, 1e-12, 1e7) / point[2]]


def modified_lower(y: mp.mpf, mu: mp.mpf, sigma: mp.mpf, rate: mp.mpf) -> mp.mpf:
    with mp.extradps(20):
        return mp.ncdf(y, mu, sigma) - modification(y, mu, sigma, rate)


MODIFIED_SEAMS = [[1.0, 0.0, 1.0, 1.0], [0.0, 0.0, 1.0, 8.0], [-0.5, 0.0, 1.0, 0.003]]
MODIFIED_SEAMS += [[-7.9, 0.0, 1.0, 0.0236], [-7.9, 0.0, 1.0, 0.0238]]
MODIFIED_SEAMS += [[-7.5, 0.0, 1.0, 5e-5], [-790.0, 0.0, 1.0, 4.6]]
reference("exp_mod_normal_lpdf", lambda *x: mp.log(x[3] * modification(*x)), modified, digits=100)
tails(
    "exp_mod_normal",
    modified_lower,
    lambda y, mu, sigma, rate: mp.ncdf(mu, y, sigma) + modification(y, mu, sigma, rate),
    modified,
    points=MODIFIED_SEAMS,
    digits=80,
)


def owens_t(h: mp.mpf, a: mp.mpf) -> mp.mpf:
    """Euler's series for atan(a), with term k weighted by Q(k + 1, h^2 (1 + a^2) / 2)."""
    h = abs(h)
    if a < 0:
        return -owens_t(h, -a)
    if a > 1:
        near, far = mp.ncdf(-h), mp.ncdf(-a * h)
        return (near + far) / 2 - near * far - owens_t(a * h, 1 / a)
    # Fixed point is several times faster than mpf.
    bits = mp.mp.prec + 20
    mean = h * h * (1 + a * a) / 2
    ratio, rise = (int(mp.ldexp(v, bits)) for v in (a * a / (1 + a * a), (a * h) ** 2 / 2))
    total = term = newest = 1 << bits
    k = 0
    while term:
        k += 1
        newest = (newest * rise >> bits) * 2 // (2 * k + 1)
        term = (term * ratio >> bits) * 2 * k // (2 * k + 1) + newest
        total += term
    return mp.ldexp(total, -bits) * mp.exp(-mean) * a / (2 * mp.pi * (1 + a * a))


def skewed_lower(y: mp.mpf, mu: mp.mpf, sigma: mp.mpf, alpha: mp.mpf) -> mp.mpf:
    z = (y - mu) / sigma
    with mp.extradps(20 + (int((alpha * z) ** 2 / 4.6) if z < 0 < alpha else 0)):
        return mp.ncdf(z) - 2 * owens_t(z, alpha)


def skewed(r: Random) -> Point:
    y, mu, sigma = placed(r, 15)
    return [y, mu, sigma, signed(r, 1e-9, 15 * sigma / abs(y - mu))]


WEDGE_SEAMS = [[0.0, 0.5], [1.5, 0.0], [3.49, 1.0], [3.51, 1.0], [0.01, 349.0], [0.01, 351.0]]
reference("owens_t", owens_t, lambda r: [signed(r, 1e-9, 30), signed(r, 1e-9, 1e4)], WEDGE_SEAMS)
reference(
    "skew_normal_lpdf",
    lambda y, mu, sigma, a: log_density(y, mu, sigma) + mp.log(2 * mp.ncdf(a * (y - mu) / sigma)),
    lambda r: [*placed(r, 1e5), signed(r, 1e-9, 1e5)],
    digits=80,
)
tails(
    "skew_normal",
    skewed_lower,
    lambda y, mu, sigma, alpha: skewed_lower(mu, y, sigma, -alpha),
    skewed,
    points=[[-h, 0.0, 1.0, a] for h, a in WEDGE_SEAMS],
    digits=72,
)
