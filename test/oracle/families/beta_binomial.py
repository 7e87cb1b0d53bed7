"""Beta mixtures of counts. Their tails are plain sums of the mass."""

from collections.abc import Callable
from decimal import Decimal, localcontext
from random import Random

import mpmath as mp

from oracle.incomplete_beta import GUARD_DIGITS, lbeta
from oracle.reference import Point, log_uniform, magnitude, reference, tails


def lchoose(n: int, k: int) -> mp.mpf:
    return -lbeta(k + 1, n - k + 1) - mp.log(n + 1) if 0 < k < n else mp.mpf(0)


def shape(r: Random) -> float:
    return magnitude(r, 1e-10, 1e13)


def count(r: Random, top: float) -> int:
    return int(magnitude(r, 0.5, top))


def mass_sum(log_first: mp.mpf, growth: Callable[..., Decimal], n: int, *x: mp.mpf) -> mp.mpf:
    """The masses at 0, 1, ..., n, where growth(k, *x) is that at k + 1 over that at k."""
    with localcontext(prec=mp.mp.dps):
        shapes = [Decimal(str(v)) for v in x]
        term = total = Decimal(1)
        for k in range(n):
            term *= growth(k, *shapes)
            total += term
    return mp.exp(log_first) * mp.mpf(str(total))


def binomial_lpmf(n: int, trials: int, a: mp.mpf, b: mp.mpf) -> mp.mpf:
    with mp.extradps(GUARD_DIGITS):
        return lchoose(trials, n) + lbeta(a + n, b + (trials - n)) - lbeta(a, b)


LONGEST_SUM = 3000


def from_complement(log_nearest: mp.mpf, other: Callable[[], mp.mpf]) -> mp.mpf:
    """A tail is no smaller than its nearest mass, which says how many digits will cancel."""
    with mp.extradps(int(-log_nearest / mp.ln10)):
        return 1 - other()


def binomial_ccdf(n: int, trials: int, a: mp.mpf, b: mp.mpf) -> mp.mpf:
    return binomial_cdf(trials - n - 1, trials, b, a)


def binomial_cdf(n: int, trials: int, a: mp.mpf, b: mp.mpf) -> mp.mpf:
    if n > LONGEST_SUM:
        nearest = binomial_lpmf(n, trials, a, b)
        return from_complement(nearest, lambda: binomial_ccdf(n, trials, a, b))

    def growth(k: int, p: Decimal, q: Decimal) -> Decimal:
        return (p + k) * (trials - k) / ((q + (trials - k - 1)) * (k + 1))

    with mp.extradps(GUARD_DIGITS):
        return mass_sum(binomial_lpmf(0, trials, a, b), growth, n, a, b)


def binomial_point(r: Random, top: float, spare: int) -> Point:
    trials, a = 1 + count(r, top), shape(r)
    b = r.choice([shape(r), a * magnitude(r, 0.1, 10)])
    n = r.choice([0, trials, int(trials * a / (a + b)), r.randint(0, trials)])
    return [min(n, trials - spare), trials, a, b]


def binomial_tail_point(r: Random) -> Point:
    """Few trials, or any number of them with few successes or few failures."""
    if r.random() < 0.5:
        return binomial_point(r, LONGEST_SUM, 1)
    while True:
        n, trials, a = count(r, 1000), int(log_uniform(r, 2 * LONGEST_SUM, 2e9)), shape(r)
        b = r.choice([shape(r), a * trials / (n + 1) * magnitude(r, 0.1, 10)])
        if binomial_lpmf(n + 1, trials, mp.mpf(a), mp.mpf(b)) > -200:
            return r.choice([[n, trials, a, b], [trials - n - 1, trials, b, a]])


reference("beta_binomial_lpmf", binomial_lpmf, lambda r: binomial_point(r, 2e9, 0), digits=80)
tails(
    "beta_binomial",
    binomial_cdf,
    binomial_ccdf,
    binomial_tail_point,
    points=[[2, 5, 3.0, 3.0], [0, 1, 1.0, 1.0]],
    digits=60,
)


def negative_lpmf(n: int, r: mp.mpf, a: mp.mpf, b: mp.mpf) -> mp.mpf:
    with mp.extradps(GUARD_DIGITS):
        return lbeta(a + r, b + n) - lbeta(a, b) - (lbeta(n, r) + mp.log(n) if n else 0)


def negative_cdf(n: int, r: mp.mpf, a: mp.mpf, b: mp.mpf) -> mp.mpf:
    def growth(k: int, size: Decimal, p: Decimal, q: Decimal) -> Decimal:
        return (size + k) * (q + k) / ((size + p + q + k) * (k + 1))

    with mp.extradps(GUARD_DIGITS):
        return mass_sum(negative_lpmf(0, r, a, b), growth, n, r, a, b)


def negative_ccdf(n: int, r: mp.mpf, a: mp.mpf, b: mp.mpf) -> mp.mpf:
    return from_complement(negative_lpmf(n + 1, r, a, b), lambda: negative_cdf(n, r, a, b))


def negative_tail_point(r: Random) -> Point:
    while True:
        point: Point = [count(r, 1000), shape(r), shape(r), shape(r)]
        if negative_lpmf(int(point[0]) + 1, *map(mp.mpf, point[1:])) > -200:
            return point


reference(
    "beta_neg_binomial_lpmf",
    negative_lpmf,
    lambda r: [count(r, 2e9), shape(r), shape(r), shape(r)],
    [[0, 1e-9, 2.0, 1e-10], [0, 1e-5, 2.0, 1e-6]],
    80,
)
tails("beta_neg_binomial", negative_cdf, negative_ccdf, negative_tail_point, digits=60)


def yule_point(r: Random) -> Point:
    return [1 + count(r, 2e9), shape(r)]


reference("yule_simon_lpmf", lambda n, a: mp.log(a) + lbeta(n, a + 1), yule_point, digits=80)
tails(
    "yule_simon",
    lambda n, a: -mp.expm1(mp.log(n) + lbeta(n, a + 1)),
    lambda n, a: n * mp.exp(lbeta(n, a + 1)),
    yule_point,
)


def urn(r: Random) -> Point:
    n, m, n_left, m_left = (count(r, 5e8) for _ in range(4))
    return [n, n + m, n + n_left, m + m_left]


reference(
    "hypergeometric_lpmf",
    lambda n, draws, a, b: lchoose(a, n) + lchoose(b, draws - n) - lchoose(a + b, draws),
    urn,
    [[500_010_000, 1_000_000_000, 2_000_000_000, 2_000_000_000], [0, 1, 1, 2_000_000_000]],
    60,
)
