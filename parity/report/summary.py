"""Joins the manifest with the records, and gives each entry and the whole their verdicts."""

import json
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from parity.report.manifest import Check, Entry, Location
from parity.report.records import Case, Failure, Run
from parity.report.stanc_names import coverage

# Each result with its meaning, the gravest first.
RESULTS = {
    "differs": "The device and the CPU disagree.",
    "fallback": "A call ran on the host instead of the device, which proves nothing.",
    "untested": "No numerical case compares the two sides.",
    "flagged": "The static check has a finding for this entry.",
    "deferred": "Calls on the device run the CPU code until a deferred pair is accepted.",
    "agrees": "Kernels ran, and every case is within its tolerance.",
    "host-only": "There is no device version.",
}
FAILING = ("differs", "fallback", "untested", "flagged")
SETTLED_STATES = ("", "ok", "deferred")


@dataclass(frozen=True)
class Row:
    name: str
    family: str
    kind: str
    state: str
    reason: str
    result: str
    cases: int
    launches: int
    worst: Case | None
    cpu: list[Location]
    opencl: list[Location]
    plots: dict[str, list[tuple[float, float, str]]]  # by axis: x, error over allowance, input


@dataclass(frozen=True)
class Report:
    passed: bool
    verdict: str
    counts: dict[str, int]
    about: dict[str, str]
    check: Check | None
    failures: list[Failure]
    entries: list[Row]

    def as_json(self) -> str:
        whole = {"version": 1, **asdict(self), "meanings": RESULTS}
        return json.dumps(with_words_for_infinities(whole), allow_nan=False)


def with_words_for_infinities(x: object) -> object:
    """JSON has no NaN or infinity. Python's float and JavaScript's Number read these words."""
    if isinstance(x, dict):
        return {key: with_words_for_infinities(value) for key, value in x.items()}
    if isinstance(x, list | tuple):
        return [with_words_for_infinities(item) for item in x]
    return json.dumps(x) if isinstance(x, float) and not math.isfinite(x) else x


def gravity(case: Case) -> tuple[bool, bool, float, bool]:
    return case.outcome == "differs", case.outcome == "fallback", case.share, case.allowed > 0


def result_of(entry: Entry, cases: Sequence[Case], is_deferred: bool) -> str:
    outcomes = {case.outcome for case in cases}
    if "differs" in outcomes:
        return "differs"
    if not cases and entry.kind in ("shared", "mirrored"):
        return "untested"
    if cases and ("fallback" in outcomes or not any(case.launches for case in cases)):
        return "deferred" if is_deferred else "fallback"
    if entry.state not in SETTLED_STATES:
        return "flagged"
    return "deferred" if entry.state == "deferred" else "agrees" if cases else "host-only"


def plots_of(cases: Sequence[Case]) -> dict[str, list[tuple[float, float, str]]]:
    """The worst case at each x."""
    worst: dict[str, dict[str, tuple[float, float, str]]] = {}
    for case in sorted(cases, key=gravity):
        if case.outcome != "fallback":
            point = case.x, float(f"{case.share:.3g}"), case.label
            worst.setdefault(case.axis, {})[repr(case.x)] = point
    return {axis: list(points.values()) for axis, points in worst.items()}


def row_of(entry: Entry, cases: Sequence[Case], is_deferred: bool) -> Row:
    return Row(
        **asdict(entry),
        family=entry.family(),
        result=result_of(entry, cases, is_deferred),
        cases=len(cases),
        launches=sum(case.launches for case in cases),
        worst=max(cases, key=gravity, default=None),
        plots=plots_of(cases),
    )


def faults_of(rows: Sequence[Row], check: Check | None, run: Run) -> list[str]:
    wording = {
        "differs": "results differ for",
        "fallback": "the host ran in place of the device for",
        "untested": "no numerical case covers",
        "flagged": "the manifest has findings for",
    }
    named = {result: [row.name for row in rows if row.result == result] for result in FAILING}
    faults = [
        f"{wording[result]} {', '.join(names) if len(names) <= 3 else f'{len(names)} entries'}"
        for result, names in named.items()
        if names
    ]
    faults += ["the static check fails"] if check and not check.passed else []
    faults += [f"{failure.suite} fails" for failure in run.failures if not named["differs"]]
    faults += ["no device with double precision"] if run.cases and "device" not in run.about else []
    return faults


def summarise(
    entries: Sequence[Entry], check: Check | None, run: Run, only: Sequence[str] = ()
) -> Report:
    """`only` names the entries to show, if not all."""
    unlisted = sorted(run.cases.keys() - {entry.name for entry in entries})
    rows = [
        row_of(entry, run.cases.get(entry.name, []), entry.name in run.deferred)
        for entry in [*entries, *(Entry(name, "unlisted") for name in unlisted)]
        if not only or entry.name in only
    ]
    rows.sort(key=lambda row: (list(RESULTS).index(row.result), row.name.lower()))
    counts = Counter(row.result for row in rows)
    if faults := faults_of(rows, check, run):
        verdict = f"Parity fails: {'; '.join(faults)}."
    else:
        cases = sum(row.cases for row in rows if row.result == "agrees")
        twins = "1 twin agrees" if counts["agrees"] == 1 else f"{counts['agrees']:,} twins agree"
        verdict = f"Parity holds: {twins} in {cases:,} cases"
        verdict += f", with {counts['deferred']:,} deferred." if counts["deferred"] else "."
    verdict += f" Only {', '.join(only)} ran." if only else ""
    agreeing = {row.name for row in rows if row.result == "agrees"}
    about = run.about | ({} if only else {"coverage": coverage(agreeing)})
    return Report(not faults, verdict, dict(counts), about, check, run.failures, rows)
