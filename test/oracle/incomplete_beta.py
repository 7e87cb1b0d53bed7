"""Both tails of the incomplete beta function, at mpmath's working precision.

mpmath's own betainc is slow, or fails to converge, for large shapes.
"""

from collections.abc import Callable
from decimal import Decimal, localcontext

import mpmath as mp

GUARD_DIGITS = 30


def lbeta(a: mp.mpf, b: mp.mpf) -> mp.mpf:
    with mp.extradps(GUARD_DIGITS):
        return mp.loggamma(a) + mp.loggamma(b) - mp.loggamma(mp.mpf(a) + b)


def fraction(shape_a: mp.mpf, shape_b: mp.mpf, point: mp.mpf) -> mp.mpf:
    """The denominator of DLMF 8.17.22 by Lentz's method, in decimals because they are faster."""
    with localcontext(prec=mp.mp.dps):
        a, b, x = (Decimal(str(v)) for v in (shape_a, shape_b, point))
        tolerance = Decimal(10) ** (5 - mp.mp.dps)
        value, c, d, m = Decimal(1), Decimal(1), Decimal(0), 0
        while True:
            before = value
            odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
            m += 1
            for term in (odd, m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m))):
                c, d = 1 + term / c, 1 / (1 + term * d)
                value *= c * d
            if abs(value / before - 1) < tolerance:
                return mp.mpf(str(value))


def lower_tail(a: mp.mpf, b: mp.mpf, u: mp.mpf, v: mp.mpf) -> mp.mpf:
    """I_x(a, b) at x = u / (u + v)."""
    with mp.extradps(GUARD_DIGITS):
        a, b, u, v = map(mp.mpf, (a, b, u, v))
        x, y = u / (u + v), v / (u + v)
        weight = mp.exp(-a * mp.log1p(v / u) - b * mp.log1p(u / v) - lbeta(a, b))
        if (b + 1) * x < (a + 1) * y:
            return weight / (a * fraction(a, b, x))
        return 1 - weight / (b * fraction(b, a, y))


Tail = Callable[..., mp.mpf]


def both_tails(arguments: Callable[..., tuple[mp.mpf, ...]]) -> tuple[Tail, Tail]:
    """The tails of a distribution whose cdf is lower_tail(*arguments(...))."""

    def upper(*point: mp.mpf) -> mp.mpf:
        a, b, u, v = arguments(*point)
        return lower_tail(b, a, v, u)

    return lambda *point: lower_tail(*arguments(*point)), upper
