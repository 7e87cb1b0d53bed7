"""A small sample of `make signatures`, and that it sees what it should."""

import os
import random
from dataclasses import replace
from pathlib import Path

import pytest

from signatures import by_hand, program
from signatures.calls import FEW, choose
from signatures.check import Status, check, judge
from signatures.library import CompileError
from signatures.table import read_table
from tools.setup import ROOT
from tools.suites import Configuration

CMDSTAN = Path(os.environ["CMDSTAN"])


@pytest.fixture(scope="module")
def table():
    return read_table(CMDSTAN / "bin/stanc")


@pytest.fixture(scope="module")
def calls(table):
    return choose(table, seed=1, sample=2000)


def named(calls, signature):
    return next(call for call in calls if call.signature.startswith(signature))


def test_a_seeded_sample_builds_and_agrees_with_stan_math(table, calls):
    source = random.Random(1)
    compared = source.sample([call for call in calls if call.compared], 5)
    compared.append(
        replace(named(choose(table, 1, len(table)), "ldexp(matrix, array"), compared=True)
    )
    built = source.sample([call for call in calls if not call.compared], 12)
    work, configuration = ROOT / "build/signatures_test", Configuration.from_environment()
    verdicts = check(compared + built, CMDSTAN, work, configuration, jobs=1)
    statuses = [Status.AGREES] * len(compared) + [Status.BUILT] * len(built)
    assert [verdict.status for verdict in verdicts.values()] == statuses, verdicts.values()


def test_every_name_is_compared_and_small_names_are_whole(table, calls):
    assert len({call.name for call in calls + by_hand.CALLS if call.compared}) == 596
    assert all(x.is_valid for call in calls if call.compared for x in call.inputs)
    signatures = [signature.text for signature in table if signature.name == "append_row"]
    assert len(signatures) <= FEW
    assert [call.signature for call in calls if call.name == "append_row"] == signatures


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({}, Status.AGREES),
        ({"data": "[1,2.0000001]"}, Status.DIFFERS),
        ({"value": "[[1],[2]]"}, Status.DIFFERS),
        ({"gradient": "0.5 -3"}, Status.DIFFERS),
        ({"value": "[1,-nan]"}, Status.FAILS),
        ({"data": "throws out of range"}, Status.FAILS),
    ],
)
def test_a_wrong_number_or_shape_is_a_failure(calls, change, status):
    want = {"data": "[1,2]", "value": "[1,2]", "gradient": "0.5 3"}
    assert judge(named(calls, "softmax"), {"O0": want, "O1": want | change}, want).status == status


def test_an_error_is_traced_to_its_call(calls, tmp_path):
    source = tmp_path / "calls.stan"
    source.write_text(program.program([named(calls, "softmax"), named(calls, "trace(matrix")]))
    lines = source.read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "trace(" in text)
    log = f"{source}:{line}:3:   required from here\nsum.hpp:9:1: error: no match\n"
    assert CompileError(log, [source]).blamed == {2: "sum.hpp:9:1: error: no match"}
    assert CompileError(f"{source}:1:1: error: elsewhere", [source]).blamed == {}
