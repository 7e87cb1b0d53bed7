"""Prints the rational approximations in stan/math/formulas/functions/normal_quantile.hpp."""

from collections.abc import Callable

import mpmath as mp  # type: ignore[import-untyped]

DEGREE = 7
NODES = 40


def central(r: mp.mpf) -> mp.mpf:
    """The quantile of 1/2 + q, over q, where r = 0.425^2 - q^2."""
    q = mp.sqrt(mp.mpf(0.180625) - r)
    return mp.sqrt(2) * mp.erfinv(2 * q) / q


def tail(s: mp.mpf) -> mp.mpf:
    """The point whose upper tail is exp(-s^2)."""
    return mp.findroot(lambda x: mp.log(mp.ncdf(-x)) + s * s, s)


def fit(name: str, f: Callable[[mp.mpf], mp.mpf], low: float, high: float) -> None:
    """Least squares for the relative error at Chebyshev nodes, in powers of x - low."""
    xs = [(high - low) * mp.cos(mp.pi * (k + 0.5) / (2 * NODES)) ** 2 for k in range(NODES)]
    points = [(x, f(low + x)) for x in xs]
    bottom = [mp.mpf(1)]
    for _ in range(3):
        rows, targets = [], []
        for x, y in points:
            weight = 1 / (y * mp.polyval(bottom[::-1], x))
            powers = [weight * x**k for k in range(DEGREE + 1)]
            rows.append([*powers, *(-y * power for power in powers[1:])])
            targets.append(weight * y)
        found = list(mp.lu_solve(mp.matrix(rows), mp.matrix(targets)))
        top, bottom = found[: DEGREE + 1], [mp.mpf(1), *found[DEGREE + 1 :]]
    error = max(
        abs(mp.polyval(top[::-1], x) / (y * mp.polyval(bottom[::-1], x)) - 1) for x, y in points
    )
    lists = ("{" + ", ".join(repr(float(c)) for c in part) + "}" for part in (top, bottom))
    print(f"// Relative error {float(error):.1g} at the nodes.")
    print(f"inline constexpr QuantileFit {name}{{{low}, {', '.join(lists)}}};")


if __name__ == "__main__":
    mp.mp.dps = 80
    fit("central_quantile", central, 0, 0.180625)
    fit("near_quantile", tail, 1.6, 5)
    fit("far_quantile", tail, 5, 27.3)
