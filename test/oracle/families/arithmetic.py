"""The arithmetic operators, and rounding."""

import operator
from random import Random

import mpmath as mp

from oracle.reference import Domain, Point, reference, signed


def reals(count: int) -> Domain:
    def point(r: Random) -> Point:
        return [signed(r, 1e-9, 1e9) for _ in range(count)]

    return point


reference("abs", abs, reals(1))
reference("floor", mp.floor, reals(1))
reference("ceil", mp.ceil, reals(1))
reference("trunc", lambda x: mp.floor(x) if x > 0 else mp.ceil(x), reals(1))
reference("minus", operator.neg, reals(1))
reference("add", operator.add, reals(2))
reference("subtract", operator.sub, reals(2))
reference("elt_multiply", operator.mul, reals(2))
reference("elt_divide", operator.truediv, reals(2))
reference("fma", lambda x, y, z: x * y + z, reals(3))
reference("round", mp.nint, reals(1))
reference("fmin", min, reals(2))
reference("fmax", max, reals(2))
reference("fdim", lambda x, y: max(x - y, 0), reals(2))
reference("fmod", lambda x, y: x - int(x / y) * y, reals(2))
