"""Exponentials, logarithms, powers and their compositions."""

from random import Random

import mpmath as mp

from oracle.reference import Point, log_uniform, magnitude, reference, signed


def any_real(r: Random) -> Point:
    return [signed(r, 1e-20, 700)]


def positive(r: Random) -> Point:
    return [magnitude(r, 1e-100, 1e100)]


def softplus(x: mp.mpf) -> mp.mpf:
    return mp.log1p(mp.exp(x))


reference("exp", mp.exp, any_real)
reference("expm1", mp.expm1, any_real, digits=500)
reference("exp2", lambda x: 2**x, any_real)
reference("log", mp.log, positive, [[1.0]])
reference("log2", lambda x: mp.log(x, 2), positive)
reference("log10", mp.log10, positive)
reference("log1p", mp.log1p, positive)
reference("log1m", lambda x: mp.log1p(-x), lambda r: [r.choice([-1, 1]) * log_uniform(r, 1e-50, 1)])
reference("sqrt", mp.sqrt, positive)
reference("cbrt", mp.cbrt, positive)
reference("square", lambda x: x * x, any_real)
reference("pow", mp.power, lambda r: [magnitude(r, 1e-9, 1e9), signed(r, 1e-9, 20)], [[3.0, 2.0]])
reference("multiply_log", lambda x, y: x * mp.log(y), lambda r: [*any_real(r), *positive(r)])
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
