"""Declares a function's definition and domain, and turns a point of it into a table row."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import mpmath as mp

# An int is an integer argument, and has no partial.
Point = Sequence[float | int]
Domain = Callable[[Random], Point]
Definition = Callable[..., mp.mpf]

EPSILON = 2.0**-52
UNDERFLOW = 1e-290


@dataclass(frozen=True)
class Reference:
    name: str
    definition: Definition
    domain: Domain
    points: Sequence[Point]
    digits: int


REFERENCES: list[Reference] = []


def reference(
    name: str,
    definition: Definition,
    domain: Domain,
    points: Sequence[Point] = (),
    digits: int = 120,
) -> None:
    """`points` are in every sweep: list those where the formula changes branch."""
    REFERENCES.append(Reference(name, definition, domain, points, digits))


def tails(
    name: str, lower: Definition, upper: Definition, domain: Domain, **options: object
) -> None:
    """Declares a distribution's cdf, lcdf and lccdf from its two tail probabilities."""

    def log_of(own: Definition, other: Definition) -> Definition:
        def log_tail(*x: mp.mpf) -> mp.mpf:
            p = own(*x)
            return mp.log(p) if p < 0.5 else mp.log1p(-other(*x))

        return log_tail

    forms = {"cdf": lower, "lcdf": log_of(lower, upper), "lccdf": log_of(upper, lower)}
    for suffix, definition in forms.items():
        reference(f"{name}_{suffix}", definition, domain, **options)  # type: ignore[arg-type]


def log_uniform(random: Random, low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def magnitude(random: Random, low: float, high: float) -> float:
    """Half the time an ordinary size, and otherwise any size in the range."""
    if random.random() < 0.5:
        low, high = max(low, 0.05), min(high, 20)
    return log_uniform(random, low, high)


def signed(random: Random, low: float, high: float) -> float:
    return random.choice([-1, 1]) * magnitude(random, low, high)


def expected(value: mp.mpf, slack: mp.mpf) -> str:
    """A number with the absolute error that its conditioning, or underflow, excuses."""
    if not mp.isfinite(value) or abs(value) > 1e300:
        return "_"
    return f"{float(value)!r}~{float(min(slack, 1e300)) + UNDERFLOW:.2g}"


def row(ref: Reference, point: Point) -> str:
    """The value, gradient and Hessian by central differences, at `ref.digits` digits."""
    with mp.workdps(ref.digits):
        x = [v if isinstance(v, int) else mp.mpf(v) for v in point]
        reals = [i for i, v in enumerate(point) if not isinstance(v, int)]
        scale = {i: abs(x[i]) or mp.mpf(1) for i in reals}
        step = {i: scale[i] * mp.mpf(10) ** -(ref.digits // 4) for i in reals}

        def at(*moves: tuple[int, int]) -> mp.mpf:
            moved = list(x)
            for i, direction in moves:
                moved[i] += direction * step[i]
            return mp.mpf(ref.definition(*moved))

        f = at()
        up = {i: at((i, 1)) for i in reals}
        down = {i: at((i, -1)) for i in reals}
        g = {i: (up[i] - down[i]) / (2 * step[i]) for i in reals}
        h = {}
        for i in reals:
            h[i, i] = (up[i] - 2 * f + down[i]) / step[i] ** 2
            for j in reals[: reals.index(i)]:
                twist = at((i, 1), (j, 1)) + at((i, -1), (j, -1))
                if x[i] and x[j]:
                    twist -= up[i] + down[i] + up[j] + down[j] - 2 * f
                else:  # the other corners give exactly 0 for a function that is even about 0
                    twist = (twist - at((i, 1), (j, -1)) - at((i, -1), (j, 1))) / 2
                h[i, j] = h[j, i] = twist / (2 * step[i] * step[j])

        # A result may be what arguments 16 roundings away would give. `noise` is the oracle's own.
        shake = 16 * EPSILON
        noise = abs(f) * mp.mpf(10) ** (5 - ref.digits)
        value = expected(f, shake * sum(abs(g[i] * x[i]) for i in reals))
        moved = {i: sum(abs(h[i, j] * x[j]) for j in reals) for i in reals}
        gradient = [expected(g[i], shake * moved[i] + noise / step[i]) for i in reals]
        # Third derivatives are not computed. The conditioning of the gradient stands in for them.
        rounding = {i: shake * (moved[i] + abs(g[i])) for i in reals}
        hessian = [
            expected(
                h[i, j],
                max(rounding[i] / scale[j], rounding[j] / scale[i]) + noise / (step[i] * step[j]),
            )
            for i in reals
            for j in reals[: reals.index(i) + 1]
        ]
    return " ".join([ref.name, *map(repr, point), "->", value, "|", *gradient, "|", *hessian])
