"""One Stan program for many calls. The parameter `which` picks the call to run, counting from 1."""

import re
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import replace

from signatures.by_hand import FUNCTIONS
from signatures.calls import Call
from signatures.inputs import Input
from signatures.table import Type

# The phase of each vector that these return is arbitrary, so only moduli are differentiated.
PHASED = r"eigenvectors.*|eigendecompose.*|complex_schur.*|svd.*"


def scores(call: Call, value: str, type: Type) -> list[str]:
    """Real terms that weigh each element of the value differently."""
    if type.members:
        members = enumerate(type.members, 1)
        return [term for i, member in members for term in scores(call, f"{value}.{i}", member)]
    if type.depth > 7:  # too deep for stanc's elementwise functions
        return scores(call, f"{value}[1]", replace(type, depth=7))
    if not type.is_complex:
        return [] if type.base == "int" else [f"atan({value})"]
    if re.fullmatch(PHASED, call.name):
        return [f"atan(abs({value}))"]
    return [f"atan(get_real({value}))", f"cos(get_imag({value}))"]


def variables(call: Call, number: int) -> list[str]:
    """The arguments with parameters among them.

    --O1 chooses a matrix's storage from all its uses, so only calls of one function share one. A
    call that is run has its own parameters, by which the runner finds its gradient.
    """

    def parameter(x: Input, i: int) -> str:
        if call.compared:
            return f"p{number}_{i}"
        return f"p_{call.name if x.type.base_rank else ''}{x.name}"

    return [parameter(x, i) if call.active[i] else x.name for i, x in enumerate(call.inputs)]


def parameters(calls: Sequence[Call]) -> dict[str, Input]:
    return {
        name: x
        for number, call in enumerate(calls, 1)
        for name, x in zip(variables(call, number), call.inputs, strict=True)
        if name != x.name
    }


def data(calls: Sequence[Call]) -> dict[str, Input]:
    return {x.name: x for call in calls for x in call.inputs}


def program(calls: Sequence[Call]) -> str:
    blocks: dict[str, list[str]] = {
        "functions": [FUNCTIONS] if any(call.by_hand for call in calls) else [],
        "data": [f"{x.as_data()} {name};" for name, x in data(calls).items()],
        "parameters": ["real which;"],
        "transformed parameters": [],
        "model": [],
        "generated quantities": [],
    }
    blocks["parameters"] += [f"{x.as_parameter()} {p};" for p, x in parameters(calls).items()]
    for number, call in enumerate(calls, 1):
        adjusts = call.name.endswith("_jacobian")
        opening = f"if (which == {number}) {{ {call.result.sized()} r ="
        fixed = [x.name for x in call.inputs]
        blocks["transformed parameters" if adjusts else "generated quantities"].append(
            f"{opening} {call.expression(fixed)}; print(r); }}"
        )
        if any(call.active):
            mixed = variables(call, number)
            total = "jacobian" if adjusts else "target"
            terms = "".join(f" {total} += {term};" for term in scores(call, "r", call.result))
            blocks["transformed parameters" if adjusts else "model"].append(
                f"{opening} {call.expression(mixed, unnormalised=True)}; print(r);{terms} }}"
            )
    for block in ("transformed parameters", "model", "generated quantities"):
        blocks[block].append('if (which == 0) print("");')  # ends the last call's lines
    return "".join(
        f"{block} {{\n" + "".join(f"  {line}\n" for line in lines) + "}\n"
        for block, lines in blocks.items()
    )


def values(calls: Sequence[Call]) -> str:
    """The input of runner.hpp."""
    variables = {**data(calls), **parameters(calls)}
    lines = [" ".join([name, *map(repr, x.numbers())]) for name, x in variables.items()]
    return "\n".join(["which 0", *lines, ""])


def call_at_line(source: str) -> Callable[[int], int]:
    """Finds the call that a line of the program, or of its C++, belongs to. 0 is none."""
    marks = list(re.finditer(r"(?:which == |logical_eq\(which,\s*)(\d+)", source))
    lines, line, seen = [], 1, 0
    for mark in marks:
        line += source.count("\n", seen, mark.start())
        seen = mark.start()
        lines.append(line)
    numbers = [0, *(int(mark[1]) for mark in marks)]
    return lambda at: numbers[bisect(lines, at)]
