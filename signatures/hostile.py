"""Arguments that no function should crash on: valid ones, with a size or a number spoiled."""

import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from signatures.calls import Call
from signatures.inputs import Input

REALS = (math.nan, math.inf, -math.inf, 0, -1, 1e308, -1e308, 5e-324, 1e17)
INTEGERS = (2**31 - 1, -(2**31), 0, -1, 2**16)
MIXTURES = 12

# An ODE with no step limit of its own may take a million steps or more, as the language says.
UNLIMITED = re.compile(r"(integrate_)?ode\w*\((?!.*100000)")


@dataclass(frozen=True)
class Argument:
    sizes: tuple[int, ...]
    numbers: tuple[float, ...]

    def __str__(self) -> str:
        """As probe.hpp reads it."""
        return " ".join(map(str, [len(self.sizes), *self.sizes, len(self.numbers), *self.numbers]))


def resized(x: Input, sizes: tuple[int, ...]) -> Argument:
    """It keeps its form if it can, so that only its size is wrong."""
    if 0 in sizes:
        return Argument(sizes, ())
    is_oblong = x.type.base_rank == 2 and sizes[-1] != sizes[-2]
    domain = replace(x.domain, shape=sizes, form="" if is_oblong else x.domain.form)
    return Argument(sizes, tuple(replace(x, domain=domain).numbers()))


def spoiled(x: Input, source: random.Random, with_large: bool) -> Iterator[Argument]:
    valid = resized(x, x.dims).numbers
    numbers = INTEGERS if x.type.base == "int" else REALS
    for number in (n for n in numbers if with_large or not 1 < abs(n) < math.inf):
        yield Argument(x.dims, (number,) * len(valid))
        if len(valid) > 1:
            at = source.randrange(len(valid))
            yield Argument(x.dims, (*valid[:at], number, *valid[at + 1 :]))
    for size in (0, 1, 2, 4, 9) if x.dims else ():
        yield resized(x, (size,) * len(x.dims))
        for i in range(len(x.dims)) if len(x.dims) > 1 else ():
            yield resized(x, (*x.dims[:i], size, *x.dims[i + 1 :]))


def cases(call: Call, seed: int) -> Iterator[list[Argument]]:
    """The valid case comes first."""
    source = random.Random(f"{seed} {call.signature}")
    valid = [resized(x, x.dims) for x in call.inputs]
    choices = [list(spoiled(x, source, not UNLIMITED.match(call.signature))) for x in call.inputs]
    yield valid
    for i, choice in enumerate(choices):
        yield from ([*valid[:i], argument, *valid[i + 1 :]] for argument in choice)
    for size in (0, 1):
        yield [resized(x, (size,) * len(x.dims)) for x in call.inputs]
    for _ in range(MIXTURES if len(valid) > 1 else 0):
        pairs = zip(valid, choices, strict=True)
        yield [source.choice([good, source.choice(bad)]) for good, bad in pairs]
