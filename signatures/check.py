"""Takes calls through building, running and comparing, many to a program."""

import hashlib
import json
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from signatures import compare, program
from signatures.calls import Call
from signatures.library import FIELDS, RUNNER, CompileError, Library, Output
from tools.suites import Configuration

# A larger program shares more instantiations, and costs more to build again after a failure.
BATCH = 100


class Status(Enum):
    BUILT = "built"
    AGREES = "agrees"
    KNOWN = "differs on purpose"
    UNANSWERED = "Stan Math gave no answer"
    DIFFERS = "DIFFERS"
    FAILS = "FAILS TO RUN"
    BROKEN = "FAILS TO BUILD"

    @property
    def is_failure(self) -> bool:
        return self in (Status.DIFFERS, Status.FAILS, Status.BROKEN)


@dataclass(frozen=True)
class Verdict:
    status: Status
    detail: str = ""


# For each call, its output at each level if it was run, or else the compiler's message.
Results = dict[Call, dict[str, Output] | str]


def attempt(library: Library, calls: Sequence[Call]) -> Results:
    """Drops the calls that the errors point at and tries again, or else splits the program."""
    if not calls:
        return {}
    run = any(call.compared for call in calls)
    try:
        with tempfile.TemporaryDirectory() as name:
            library.build(calls, Path(name), link=run)
            runs = {x: library.run(calls, Path(name), x) for x in library.levels if run}
        return {call: {x: runs[x][i] for x in runs} for i, call in enumerate(calls)}
    except CompileError as error:
        blamed = error.blamed or ({1: str(error)} if len(calls) == 1 else {})
    if not blamed:
        half = len(calls) // 2
        return attempt(library, calls[:half]) | attempt(library, calls[half:])
    failed: Results = {calls[number - 1]: message for number, message in blamed.items()}
    return failed | attempt(library, [call for call in calls if call not in failed])


def attempt_all(
    library: Library, calls: Sequence[Call], jobs: int, keep: Callable[[Results], None]
) -> None:
    """Calls that are run go apart from the rest, and so do the slow ones written by hand."""
    batches = []
    for kind in ((False, False), (True, False), (True, True)):
        group = [call for call in calls if (call.compared, call.by_hand) == kind]
        count = -(-len(group) // (BATCH // 6 if kind[1] else BATCH))
        batches += [
            group[i * len(group) // count : (i + 1) * len(group) // count] for i in range(count)
        ]
    library.write_header(precompiled=len(batches) > 2)
    with ThreadPoolExecutor(jobs) as pool:
        for done, results in enumerate(pool.map(lambda b: attempt(library, b), batches), 1):
            keep(results)
            print(f"{library.header.stem}: program {done} of {len(batches)}", flush=True)
    library.write_header(precompiled=False)  # which frees about a gigabyte


def peer_outputs(cmdstan: Path, work: Path, calls: list[Call], jobs: int) -> dict[Call, Output]:
    """Kept in the work folder, under a hash of all that decides them."""

    def path(call: Call) -> Path:
        text = f"{cmdstan}{RUNNER.read_text()}{program.program([call])}{program.values([call])}"
        return work / "answers" / hashlib.sha256(text.encode()).hexdigest()[:24]

    def keep(results: Results) -> None:
        for call, result in results.items():
            output = (
                {"data": "throws a compiler error"} if isinstance(result, str) else result["O0"]
            )
            path(call).write_text(json.dumps(output))

    (work / "answers").mkdir(parents=True, exist_ok=True)
    if missing := [call for call in calls if not path(call).exists()]:
        attempt_all(Library.peer(cmdstan, work), missing, jobs, keep)
    return {call: json.loads(path(call).read_text()) for call in calls}


def judge(call: Call, outputs: dict[str, Output], want: Output) -> Verdict:
    for level, got in outputs.items():
        if not compare.is_usable(call, got):
            return Verdict(Status.FAILS, f"at --{level}: {got}; Stan Math: {want}")
    if not compare.is_usable(call, want):
        return Verdict(Status.UNANSWERED, str(want))
    verdict = Verdict(Status.AGREES)
    for level, got in outputs.items():
        for field in FIELDS:
            if compare.agree(call, field, got[field], want[field]):
                continue
            verdict = Verdict(Status.KNOWN, compare.excuse(call, field, got[field], want[field]))
            if not verdict.detail:
                detail = f"{field} at --{level}: {got[field]}; Stan Math: {want[field]}"
                return Verdict(Status.DIFFERS, detail)
    return verdict


def check(
    calls: Sequence[Call], cmdstan: Path, work: Path, configuration: Configuration, jobs: int
) -> dict[Call, Verdict]:
    results: Results = {}
    attempt_all(Library.gemel(cmdstan, work, configuration, jobs), calls, jobs, results.update)
    ran = [call for call in calls if call.compared and not isinstance(results[call], str)]
    answers = peer_outputs(cmdstan, work, ran, jobs)

    def verdict(call: Call) -> Verdict:
        result = results[call]
        if isinstance(result, str):
            return Verdict(Status.BROKEN, result)
        return judge(call, result, answers[call]) if call.compared else Verdict(Status.BUILT)

    return {call: verdict(call) for call in calls}
