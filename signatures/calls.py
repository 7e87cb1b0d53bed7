"""Chooses the calls to make."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass

from signatures.domains import inputs_of
from signatures.inputs import Domain, Input
from signatures.table import Signature, Type

# A name with no more signatures than this has all of them built.
FEW = 20


@dataclass(frozen=True)
class Call:
    """Made once with data, and once with parameters for the inputs that are `active`."""

    signature: str
    name: str
    arguments: tuple[str, ...]  # "{0}" stands for the first input
    inputs: tuple[Input, ...]
    active: tuple[bool, ...]
    result: Type
    compared: bool  # run, as well as built
    by_hand: bool = False

    def expression(self, variables: list[str], unnormalised: bool = False) -> str:
        arguments = [argument.format(*variables) for argument in self.arguments]
        if len(arguments) > 1 and re.search(r"_(lpdf|lpmf|cdf|lcdf|lccdf)$", self.name):
            arguments[:2] = [" | ".join(arguments[:2])]
        name = re.sub(r"_lp([dm]f)$", r"_lup\1", self.name) if unnormalised else self.name
        return f"{name}({', '.join(arguments)})"


def can_vary(name: str, x: Input) -> bool:
    return x.can_vary and not name.endswith("_rng")


def call_of(signature: Signature, compared: bool, source: random.Random) -> Call:
    """A call that is only built keeps some of its inputs as data, half of the time."""
    inputs = inputs_of(signature)
    varying = [i for i, x in enumerate(inputs) if can_vary(signature.name, x)]
    if not compared:  # values do not matter, and fewer variables compile faster
        inputs = tuple(Input(x.type, Domain()) for x in inputs)
    if varying and not compared and source.random() < 0.5:
        varying = source.sample(varying, source.randint(1, len(varying)))
    places = range(len(inputs))
    arguments, active = tuple(f"{{{i}}}" for i in places), tuple(i in varying for i in places)
    return Call(
        signature.text, signature.name, arguments, inputs, active, signature.result, compared
    )


def to_compare(signatures: list[Signature], source: random.Random) -> list[Signature]:
    """One real and one complex signature, of those with valid input, and a gradient if any has."""

    def merit(signature: Signature) -> tuple[bool, bool, bool, float]:
        inputs = inputs_of(signature)
        shallow = all(x.type.depth <= 2 for x in inputs)
        valid, varies = all(x.is_valid for x in inputs), any(x.can_vary for x in inputs)
        return valid, varies, shallow, source.random()

    kinds = ([s for s in signatures if s.is_complex == kind] for kind in (False, True))
    return [max(kind, key=merit) for kind in kinds if kind]


def choose(table: list[Signature], seed: int, sample: int) -> list[Call]:
    """What to compare, every signature of a name that has few, and a sample of the rest."""
    by_name = defaultdict(list)
    for signature in table:
        by_name[signature.name].append(signature)
    compared = {
        signature
        for name, signatures in by_name.items()
        for signature in to_compare(signatures, random.Random(f"{seed} {name}"))
    }
    rest = [s for s in table if len(by_name[s.name]) > FEW and s not in compared]
    left_out = set(rest) - set(random.Random(seed).sample(rest, min(sample, len(rest))))
    return [
        call_of(signature, signature in compared, random.Random(f"{seed} {signature.text}"))
        for signature in table
        if signature not in left_out
    ]
