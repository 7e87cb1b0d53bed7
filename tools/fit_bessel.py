"""Prints stan/math/formulas/functions/bessel_fits.hpp."""

from collections.abc import Callable

import mpmath as mp  # type: ignore[import-untyped]

NODES = 32
TOLERANCE = 2e-16

HEADER = """\
// Chebyshev fits for the Bessel functions of orders 0 and 1, printed by tools/fit_bessel.py.
// Each is in powers of a variable that runs over [-1, 1], and is within 2e-16 of its mean size.
#pragma once

#include <array>

namespace gemel::bessel_fits {"""

Real = Callable[[mp.mpf], mp.mpf]


def fit(name: str, x_of: Real, f: Real) -> None:
    angles = [mp.pi * (k + 0.5) / NODES for k in range(NODES)]
    values = [f(x_of(mp.cos(angle))) for angle in angles]
    series = [
        mp.fdot(values, (mp.cos(n * angle) for angle in angles)) * (2 if n else 1) / NODES
        for n in range(NODES)
    ]
    allowed = TOLERANCE * mp.norm(values, 1) / NODES
    count = next(n for n in range(1, NODES) if mp.norm(series[n:], 1) < allowed)
    powers = [mp.mpf(0)] * count
    previous, chebyshev = [0, 1], [1]
    for weight in series[:count]:
        for k, c in enumerate(chebyshev[:count]):
            powers[k] += weight * c
        lowered = [*previous, 0, 0]
        previous, chebyshev = chebyshev, [2 * c - lowered[k] for k, c in enumerate([0, *chebyshev])]
    print(f"inline constexpr std::array {name}{{{', '.join(repr(float(c)) for c in powers)}}};")


def group(comment: str, x_of: Real, **functions: Real) -> None:
    print(f"\n// {comment}")
    for name, f in functions.items():
        fit(name, x_of, f)


def hankel(n: int, x: mp.mpf) -> mp.mpc:
    """P + i Q, in DLMF 10.17.3."""
    return mp.hankel1(n, x) * mp.sqrt(mp.pi * x / 2) * mp.expj((2 * n + 1) * mp.pi / 4 - x)


if __name__ == "__main__":
    mp.mp.dps = 30
    print(HEADER)
    group(
        "In x^2 / 32 - 1: (J_0 - 1) / x^2, J_1 / x, the same for I, and Y less its singular part.",
        lambda t: mp.sqrt(32 * (t + 1)),
        j0=lambda x: (mp.besselj(0, x) - 1) / x**2,
        j1=lambda x: mp.besselj(1, x) / x,
        i0=lambda x: (mp.besseli(0, x) - 1) / x**2,
        i1=lambda x: mp.besseli(1, x) / x,
        y0=lambda x: mp.bessely(0, x) - 2 / mp.pi * mp.log(x) * mp.besselj(0, x),
        y1=lambda x: (mp.bessely(1, x) - 2 / mp.pi * (mp.log(x) * mp.besselj(1, x) - 1 / x)) / x,
    )
    group(
        "In 128 / x^2 - 1: the amplitudes P and x Q of DLMF 10.17.3.",
        lambda t: mp.sqrt(128 / (t + 1)),
        p0=lambda x: hankel(0, x).real,
        q0=lambda x: hankel(0, x).imag * x,
        p1=lambda x: hankel(1, x).real,
        q1=lambda x: hankel(1, x).imag * x,
    )
    group(
        "In 16 / x - 1: sqrt(x) exp(-x) I.",
        lambda t: 16 / (t + 1),
        far_i0=lambda x: mp.sqrt(x) * mp.exp(-x) * mp.besseli(0, x),
        far_i1=lambda x: mp.sqrt(x) * mp.exp(-x) * mp.besseli(1, x),
    )
    group(
        "In x^2 / 2 - 1: K less its singular part.",
        lambda t: mp.sqrt(2 * (t + 1)),
        k0=lambda x: mp.besselk(0, x) + mp.log(x) * mp.besseli(0, x),
        k1=lambda x: (mp.besselk(1, x) - mp.log(x) * mp.besseli(1, x) - 1 / x) / x,
    )
    group(
        "In 4 / x - 1: sqrt(x) exp(x) K.",
        lambda t: 4 / (t + 1),
        far_k0=lambda x: mp.sqrt(x) * mp.exp(x) * mp.besselk(0, x),
        far_k1=lambda x: mp.sqrt(x) * mp.exp(x) * mp.besselk(1, x),
    )
    print("\n}  // namespace gemel::bessel_fits")
