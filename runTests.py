#!/usr/bin/env python3
"""Builds and runs Gemel's tests. Each *_test.cpp or *_test.py under test/ is a suite."""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from parity.report.running import holds_parity_cases
from tools import cmdstan, setup
from tools.accuracy import Accuracy
from tools.setup import ROOT
from tools.suites import Configuration, Programs, build


@dataclass
class Counts:
    passed: int = 0
    failed: int = 0
    skipped: Counter[str] = field(default_factory=Counter)  # by what was missing
    seconds: float = 0

    def __add__(self, other: "Counts") -> "Counts":
        skipped = self.skipped + other.skipped
        return Counts(self.passed + other.passed, self.failed + other.failed, skipped)

    def __str__(self) -> str:
        return f"{self.passed} passed, {self.failed} failed, {self.skipped.total()} skipped"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "paths", nargs="*", type=Path, help="suites or folders (default: all but slow)"
    )
    parser.add_argument("-j", type=int, default=os.cpu_count(), metavar="N", help="parallel jobs")
    parser.add_argument("-f", metavar="FILTER", help="run only tests with this text in their name")
    parser.add_argument("--no-opencl", action="store_true", help="leave out the device tests")
    parser.add_argument("--no-parity", action="store_true", help="leave out what make parity runs")
    parser.add_argument("--full", action="store_true", help="every mix of arguments (slow)")
    parser.add_argument("--seed", type=int, default=Configuration.seed, help="of the sweeps")
    parser.add_argument(
        "--points", type=int, default=Configuration.points, help="in each function's sweep"
    )
    parser.add_argument("--sanitize", default="", metavar="LIST", help="as for -fsanitize")
    parser.add_argument("--accuracy", type=Path, metavar="PAGE", help="write the worst errors here")
    return parser.parse_args()


def find_suites(args: argparse.Namespace) -> list[Path]:
    suites: set[Path] = set()
    for path in args.paths or [ROOT / "test"]:
        candidates = [path] if path.is_file() else path.rglob("*")
        found = {p.resolve() for p in candidates if p.name.endswith(("_test.cpp", "_test.py"))}
        if not found or not all(p.is_relative_to(ROOT) for p in found):
            sys.exit(f"{path} holds no suite of Gemel's")
        suites |= {p.relative_to(ROOT) for p in found}
    left_out = {"opencl"} if args.no_opencl else set()
    left_out |= set() if args.paths else {"slow"}
    if args.sanitize and not args.paths:  # the other Python suites build programs of their own
        suites = {s for s in suites if s.suffix == ".cpp" or s.stem == "hostile_test"}
    return sorted(s for s in suites if not left_out.intersection(s.parts))


def provide_cmdstan(suites: list[Path], required: bool) -> list[Path]:
    """Sets CMDSTAN for the suites in test/cmdstan, or else leaves them out."""
    others = [suite for suite in suites if not {"cmdstan", "slow"} & {*suite.parts}]
    if others == suites:
        return suites
    if folder := cmdstan.find_or_install():
        os.environ["CMDSTAN"] = str(folder)
        return suites
    if required:
        sys.exit(f"The suites in test/cmdstan need CmdStan. {cmdstan.HOW_TO_ADD}")
    print(f"Leaving out test/cmdstan. {cmdstan.HOW_TO_ADD}")
    return others


def run_suite(
    suite: Path, programs: Programs, args: argparse.Namespace, accuracy: Accuracy
) -> Counts:
    """Prints the suite's output if it fails. A crash counts as one failure."""
    name_filter = args.f
    left_out = "-*Parity*" if args.no_parity and holds_parity_cases(suite) else ""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.xml")
        if suite.suffix == ".py":
            command = [str(setup.PYTHON), "-m", "pytest", "-q", f"--junitxml={report}", str(suite)]
            command += ["-p", "no:cacheprovider", *(["-k", name_filter] if name_filter else [])]
        else:
            command = [str(ROOT / programs.of(suite)), f"--gtest_output=xml:{report}"]
            command += ["--gtest_brief=1", f"--gtest_filter=*{name_filter or ''}*{left_out}"]
        start = time.perf_counter()
        done = subprocess.run(
            command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
        )
        counts = Counts(seconds=time.perf_counter() - start)
        for case in ElementTree.parse(report).iter("testcase") if report.exists() else []:
            accuracy.add(case)
            if case.find("failure") is not None or case.find("error") is not None:
                counts.failed += 1
            elif (skip := case.find("skipped")) is not None:
                if missing := re.search(r"\bneeds (.+)", skip.get("message", "")):
                    counts.skipped[missing[1]] += 1
                else:
                    counts.failed += 1
                    print(f"=== {suite}: {case.get('name')} skips with no 'needs ...' ===")
            else:
                counts.passed += 1
    pytest_found_none = suite.suffix == ".py" and done.returncode == 5
    if done.returncode != 0 and not pytest_found_none:
        counts.failed = max(counts.failed, 1)
        print(f"=== {suite} (exit status {done.returncode}) ===", flush=True)
        print(done.stdout.decode(errors="replace"), flush=True)
    elif counts.passed == 0 and not name_filter and not left_out:
        counts.failed = 1
        print(f"=== {suite} ran no test ===", flush=True)
    return counts


def main() -> int:
    args = parse_arguments()
    suites = find_suites(args)
    setup.ensure("build", "test", "python", *([] if args.no_opencl else ["opencl"]))
    if any("solvers" in suite.parts for suite in suites):
        setup.ensure("solvers")
    if any("slow" in suite.parts for suite in suites):
        setup.ensure("solvers", "clients")
    suites = provide_cmdstan(suites, required=bool(args.paths) or "CI" in os.environ)

    configuration = Configuration(
        not args.no_opencl, args.full, args.seed, args.points, args.sanitize
    )
    programs = build(configuration, suites, args.j)
    if programs is None:
        return 1
    os.environ.update(programs.environment() | configuration.environment())

    accuracy = Accuracy()
    # The Python suites are the long ones. If they start first, the jobs end together.
    suites.sort(key=lambda suite: suite.suffix != ".py")
    with ThreadPoolExecutor(args.j) as pool:
        results = list(pool.map(lambda suite: run_suite(suite, programs, args, accuracy), suites))
    for suite, counts in zip(suites, results, strict=True):
        print(f"{suite!s:56} {counts} {counts.seconds:5.0f} s")
    total = sum(results, Counts())
    for missing, count in sorted(total.skipped.items()):
        print(f"{count} skipped for want of {missing}")
    print(f"total: {total}")
    if args.accuracy:
        accuracy.write(args.accuracy, shlex.join(["./runTests.py", *sys.argv[1:]]))
    return 1 if total.failed or not total.passed else 0


if __name__ == "__main__":
    sys.exit(main())
