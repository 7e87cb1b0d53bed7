"""Reads a folder of records: run.json, and the lines that test/support/parity_record.cpp wrote."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

RUN_FILE = "run.json"


class RunError(Exception):
    """Something that keeps the cases from running or from being read."""


@dataclass(frozen=True)
class Case:
    """One comparison. `part` names the number, or exception, at which the sides differ most."""

    label: str
    x: float
    axis: str
    outcome: str  # agrees, differs or fallback
    launches: int
    part: str
    host: str
    device: str
    share: float  # the error over what is allowed
    error: float
    allowed: float


@dataclass(frozen=True)
class Failure:
    suite: str
    output: str


@dataclass(frozen=True)
class Run:
    about: dict[str, str]  # the revision, the sweeps, the device and its driver
    cases: dict[str, list[Case]]
    failures: list[Failure]
    deferred: frozenset[str] = frozenset()  # entries that fell back only because of a deferral


def records_file(folder: Path, suite: str) -> Path:
    return folder / (suite.replace("/", ".") + ".jsonl")


def parse_case(fields: dict[str, str]) -> Case:
    words = {key: fields[key] for key in ("label", "axis", "outcome", "part", "host", "device")}
    x, share, error, allowed = (float(fields[key]) for key in ("x", "share", "error", "allowed"))
    launches = int(fields["launches"])
    return Case(**words, x=x, share=share, error=error, allowed=allowed, launches=launches)


def fallbacks_in(records: Path) -> set[str]:
    """The entries with a case that ran on the host. A crash may have cut the last line short."""
    lines = map(json.loads, records.read_bytes().split(b"\n")[:-1])
    return {fields["name"] for fields in lines if fields.get("outcome") == "fallback"}


def read_run(folder: Path) -> Run:
    path = folder / RUN_FILE
    cases = defaultdict(list)
    try:
        run = json.loads(path.read_bytes())
        about = dict(run["about"])
        failures = [Failure(**failure) for failure in run["failures"]]
        deferred = frozenset(run.get("deferred", ()))
        for suite in run["suites"]:
            path = records_file(folder, suite)
            for fields in map(json.loads, path.read_bytes().splitlines()):
                if fields.pop("record") == "device":
                    about.update(fields)
                else:
                    cases[fields["name"]].append(parse_case(fields))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise RunError(f"{path} is damaged: {error!r}") from error
    return Run(about, dict(cases), failures, deferred)
