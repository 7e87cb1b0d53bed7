"""Elementary functions and their compositions."""

import math
from random import Random

import mpmath as mp

from oracle.reference import Point, log_uniform, magnitude, reference, signed


def any_real(r: Random) -> Point:
    return [signed(r, 1e-20, 700)]


def positive(r: Random) -> Point:
    return [magnitude(r, 1e-100, 1e100)]


def above_minus_one(r: Random) -> Point:
    return [r.choice([*positive(r), -log_uniform(r, 1e-50, 1), log_uniform(r, 1e-15, 1) - 1])]


def softplus(x: mp.mpf) -> mp.mpf:
    return mp.log1p(mp.exp(x))


reference("exp", mp.exp, any_real)
reference("expm1", mp.expm1, any_real, digits=500)
reference("exp2", lambda x: 2**x, any_real)
reference("log", mp.log, positive, [[1.0]])
reference("log2", lambda x: mp.log(x, 2), positive)
reference("log10", mp.log10, positive)
reference("log1p", mp.log1p, above_minus_one)
reference("log1m", lambda x: mp.log1p(-x), lambda r: [-above_minus_one(r)[0]])
reference("sqrt", mp.sqrt, positive)
reference("cbrt", lambda x: mp.sign(x) * mp.cbrt(abs(x)), lambda r: [signed(r, 1e-100, 1e100)])
reference("square", lambda x: x * x, any_real)
reference("pow", mp.power, lambda r: [magnitude(r, 1e-9, 1e9), signed(r, 1e-9, 20)], [[3.0, 2.0]])
for name in ("multiply_log", "lmultiply"):
    reference(name, lambda x, y: x * mp.log(y), lambda r: [*any_real(r), *positive(r)])
reference("inv_logit", lambda x: 1 / (1 + mp.exp(-x)), any_real, [[0.0]], digits=700)
reference("log1p_exp", softplus, any_real, [[0.0]], digits=700)
reference("log_inv_logit", lambda x: -softplus(-x), any_real, [[0.0]], digits=700)
reference("log1m_inv_logit", lambda x: -softplus(x), any_real, [[0.0]], digits=700)
reference(
    "logit",
    lambda p: mp.log(p / (1 - p)),
    lambda r: [r.choice([r.random(), log_uniform(r, 1e-100, 1), 1 - log_uniform(r, 1e-15, 1)])],
    [[0.375], [0.5], [0.625]],
)
reference(
    "log1m_exp", lambda x: mp.log1p(-mp.exp(x)), lambda r: [-magnitude(r, 1e-50, 700)], digits=200
)
reference(
    "log_sum_exp",
    lambda x, y: max(x, y) + softplus(-abs(x - y)),
    lambda r: [signed(r, 1e-9, 100), signed(r, 1e-9, 100)],
    [[1.0, 1.0]],
    digits=300,
)
reference("sin", mp.sin, any_real)
reference("cos", mp.cos, any_real)
reference("tan", mp.tan, any_real)


def unit(r: Random) -> Point:
    return [r.choice([-1, 1]) * r.choice([log_uniform(r, 1e-20, 1), 1 - log_uniform(r, 1e-15, 1)])]


def wide(r: Random) -> Point:
    return [signed(r, 1e-100, 1e100)]


def descending(r: Random) -> Point:
    x = signed(r, 1e-9, 800)
    return [x, x - magnitude(r, 1e-9, 200)]


def above_branch_point(r: Random) -> float:
    return -r.choice([1 - log_uniform(r, 1e-14, 1), r.random(), log_uniform(r, 1e-100, 1)]) / math.e


reference("asin", mp.asin, unit)
reference("acos", mp.acos, unit)
reference("atan", mp.atan, wide)
reference("atan2", mp.atan2, lambda r: [*wide(r), *wide(r)], digits=400)
reference("sinh", mp.sinh, any_real)
reference("cosh", mp.cosh, any_real, digits=200)
reference("tanh", mp.tanh, lambda r: [signed(r, 1e-20, 300)], [[4.95], [4.96]], digits=700)
reference("asinh", mp.asinh, wide)
reference("acosh", mp.acosh, lambda r: [1 + magnitude(r, 1e-15, 1e200)])
reference("atanh", mp.atanh, unit)
reference("hypot", mp.hypot, lambda r: [*wide(r), *wide(r)], [[3e200, 4e200]], digits=400)
reference("inv", lambda x: 1 / x, wide)
reference("inv_sqrt", lambda x: 1 / mp.sqrt(x), positive)
reference("inv_square", lambda x: x**-2, any_real)
reference("ldexp", mp.ldexp, lambda r: [*wide(r), r.randint(-500, 500)])
reference(
    "inv_cloglog",
    lambda x: -mp.expm1(-mp.exp(x)),
    lambda r: [min(*any_real(r), r.uniform(0, 7))],
    digits=700,
)
reference("log_diff_exp", lambda x, y: x + mp.log1p(-mp.exp(y - x)), descending, digits=300)
reference(
    "log_inv_logit_diff",
    lambda x, y: mp.log1p(-mp.exp(y - x)) - softplus(-x) - softplus(y),
    descending,
    digits=300,
)
reference(
    "binary_log_loss",
    lambda y, p: -mp.log(p) if y else -mp.log1p(-p),
    lambda r: [r.randint(0, 1), abs(unit(r)[0])],
)
LAMBERT_SEAMS = [[-0.25], [-0.2501], [-0.36786], [-0.367862]]
reference(
    "lambert_w0",
    mp.lambertw,
    lambda r: [r.choice([above_branch_point(r), magnitude(r, 1e-100, 1e300)])],
    [[0.0], *LAMBERT_SEAMS],
)
reference(
    "lambert_wm1", lambda x: mp.lambertw(x, -1), lambda r: [above_branch_point(r)], LAMBERT_SEAMS
)
