"""The hypergeometric functions, where their series or a transformation can reach the tolerance."""

import math
from random import Random

import mpmath as mp

from oracle.reference import Definition, Point, log_uniform, magnitude, reference, signed


def inside_unit(r: Random, closest: float) -> float:
    size = r.choice([r.random(), log_uniform(r, 1e-12, 1), 1 - log_uniform(r, closest, 1)])
    return r.choice([-1, 1]) * size


def parameter(r: Random, largest: float) -> float:
    return r.choice([1, 1, -1]) * magnitude(r, 1e-8, largest)


def gauss_point(r: Random) -> Point:
    a, b, c = (parameter(r, 100) for _ in range(3))
    # The connection formulas break down where c - a - b or a - b is an integer.
    c = r.choice([c, c, a + b + r.randint(-2, 3)])
    b = r.choice([b, b, b, a + r.randint(0, 2)])
    z = r.choice([inside_unit(r, 1e-12), -magnitude(r, 0.5, 1e12)])
    in_range = (abs(a) + abs(b) + abs(c)) * abs(math.log1p(-z)) < 500
    # Further down, a point here and there cancels in every form, and is refused.
    return [a, b, c, z] if in_range and c > -7 else gauss_point(r)


def spread(p: int) -> Definition:
    return lambda *x: mp.hyper(x[:p], x[p:-1], x[-1])


def positive_point(r: Random, count: int, z: float) -> Point:
    """A negative z is drawn in until the first terms no longer grow, so that they cancel little."""
    x = [magnitude(r, 1e-6, 100) for _ in range(count)]
    growth = math.prod(1 + a for a in x[: (count + 1) // 2])
    growth /= math.prod(1 + b for b in x[(count + 1) // 2 :])
    return [*x, max(z, -3 / max(growth, 4, *(2 + a for a in x)))]


reference(
    "hypergeometric_1F0",
    lambda a, z: (1 - z) ** -a,
    lambda r: [signed(r, 1e-12, 20), inside_unit(r, 1e-14)],
)
reference(
    "hypergeometric_2F1",
    mp.hyp2f1,
    gauss_point,
    [
        [1.0, 1.0, 1.0, -0.5],
        [1.0, 1.0, 2.0, 0.999],
        [-20.0, 25.0, 1.5, 0.45],
        [-3.9, -3.9, -5.8, -1e9],
        [8.84186491126384, 8.84186491126384, -0.3297145243456379, -65549.54750401223],
        [18.6, 1.5e-6, 1.5e-4, -3890.0],
        [8.4e-5, 51.6, 0.53, -0.816],
        [2.4e-8, 2.4e-8, 4.3, -6309.0],
        [-1.06e-7, -96.36, 3.2e-5, 0.707],
    ],
    digits=80,
)
reference(
    "hypergeometric_3F2",
    spread(3),
    lambda r: positive_point(r, 5, 0.95 * inside_unit(r, 0.01)),
    digits=64,
)
reference(
    "hypergeometric_pFq/0F1",
    spread(0),
    lambda r: [parameter(r, 100), r.choice([magnitude(r, 1e-12, 5e4), -magnitude(r, 1e-12, 9)])],
    digits=80,
)
reference(
    "hypergeometric_pFq/1F1",
    spread(1),
    lambda r: [a := magnitude(r, 1e-8, 100), a + magnitude(r, 1e-3, 100), signed(r, 1e-12, 600)],
    digits=80,
)
reference(
    "hypergeometric_pFq/2F2",
    spread(2),
    lambda r: positive_point(r, 4, r.choice([magnitude(r, 1e-12, 200), -r.uniform(0, 3)])),
    digits=64,
)
