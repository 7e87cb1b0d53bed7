"""Times the value and gradient of single functions on Gemel and on Stan Math.

bench/function_cases/cases.txt lists the cases. Both libraries get -O3 -march=native and one thread.
"""

import argparse
import json
import math
import re
import resource
import sys
from collections import defaultdict
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from bench import results
from bench.builds import (
    GEMEL,
    PEER,
    Build,
    BuildError,
    copy_if_changed,
    prepare,
    run,
    write_if_changed,
)
from tools import cmdstan, setup
from tools.setup import ROOT

SOURCES = Path("bench/function_cases")

# A size of 1 is a call on scalars.
SIZES = {
    "scalar": [1],
    "elementwise": [1, 16, 10000],
    "matrix": [3, 30, 300],
    "eigen_solver": [3, 30, 300],
}

# Stan Math records every multiplication of some matrix functions, and would exhaust the machine.
MEMORY_LIMIT = 3 << 30
LONGEST_CALL = 0.5  # seconds


@dataclass(frozen=True)
class Case:
    unit: str
    group: str
    name: str
    arguments: tuple[str, ...]

    def code(self, number: int) -> str:
        call = f"stan::math::{self.name.split('/')[0]}"
        if re.search("_lp[dm]f$", call):
            call += "<false>"
        code = f"struct Call{number} {{\n  template <class... T>\n"
        code += f"  auto operator()(const T&... x) const {{ return {call}(x...); }}\n}};\n"
        for on_scalars in ("true", "false"):
            sizes = [size for size in SIZES[self.group] if (size == 1) == (on_scalars == "true")]
            if sizes:
                code += (
                    f"const bool added_{number}_{on_scalars} = add_function<Call{number}, "
                    f'{on_scalars}>("{self.name}", {{{", ".join(map(str, sizes))}}}, '
                    f"{', '.join(self.arguments)});\n"
                )
        return code


def read_cases(text: str) -> list[Case]:
    cases: list[Case] = []
    for line in text.splitlines():
        if line.startswith("["):
            unit, group = line.strip("[] ").split()
        elif line.strip() and not line.startswith("#"):
            name, *arguments = line.split()
            names = [name.rstrip("*")]
            if name.endswith("*"):
                names += [f"{name.rsplit('_', 1)[0]}_{end}" for end in ("cdf", "lcdf", "lccdf")]
            cases += [Case(unit, group, each, tuple(arguments)) for each in names]
    return cases


def make_executable(build: Build, cases: list[Case], jobs: int) -> None:
    """The sources are copied, so that another checkout finds Stan Math's objects up to date."""
    folder = build.executable.parent
    for source in (ROOT / SOURCES).glob("*.?pp"):
        copy_if_changed(source, folder / SOURCES / source.name)
    units = defaultdict(list)
    for case in cases:
        units[folder / f"{case.unit}.cpp"].append(case)
    for path, members in units.items():
        body = "".join(case.code(number) for number, case in enumerate(members))
        text = f"#include <{SOURCES}/cases.hpp>\nnamespace bench {{\nnamespace {{\n{body}}}\n}}\n"
        write_if_changed(path, text.encode())
    objects = [str(path.with_suffix(".o")) for path in (folder / SOURCES / "main.cpp", *units)]
    build.call_make(
        *("-f", "makefile", "-f", str(ROOT / SOURCES / "build.mk"), f"-j{jobs}"),
        f"UNITS={' '.join(objects)}",
        f"FUNCTIONS={build.executable}",
        str(build.executable),
    )


def time_once(build: Build, label: str, seconds: float) -> tuple[float, float]:
    """The CPU seconds of one call with its gradient, and the sum of the results."""
    options = [f"filter=^{label}$", f"min_time={seconds}", "format=json"]
    output = run([str(build.executable), *(f"--benchmark_{option}" for option in options)])
    (found,) = json.loads(output)["benchmarks"]
    if found.get("error_occurred"):
        raise BuildError(found["error_message"])
    return found["cpu_time"] * 1e-9, found["value"]


def time_case(
    builds: list[Build], case: Case, size: int, args: argparse.Namespace
) -> results.Timing | None:
    """Takes the libraries in turn, so that a slow spell of the machine falls on both."""
    label = f"{case.name}:{size}"
    times: dict[str, list[float]] = {GEMEL: [], PEER: []}
    values = {}
    for build in builds * args.rounds:
        try:
            seconds, values[build.library] = time_once(build, label, args.seconds)
        except BuildError as error:
            print(f"{label:44} {build.library} fails: {error}", flush=True)
            return None
        times[build.library].append(seconds)
    group = case.group if size in SIZES["matrix"] else f"size {size}"
    timing = results.Timing(group, label, times[GEMEL], times[PEER])
    agrees = math.isclose(values[GEMEL], values[PEER], rel_tol=1e-7, abs_tol=1e-9)
    note = "" if agrees else f"  values differ: {values[GEMEL]:.9g}, {values[PEER]:.9g}"
    print(results.describe(timing) + note, flush=True)
    return timing


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench.functions", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", help="functions, units or groups; * is a wildcard (default: all)")
    add("--sizes", nargs="+", type=int, help="(default: all)")
    add("--rounds", type=int, default=3)
    add("--seconds", type=float, default=0.02, help="for each library and case in each round")
    results.add_arguments(parser, "functions")
    args = parser.parse_args()
    if args.rounds < 1 or not args.seconds > 0:
        parser.error("--rounds and --seconds must be positive")
    return args


def select(cases: list[Case], patterns: list[str]) -> list[Case]:
    def matches(case: Case, pattern: str) -> bool:
        return any(fnmatchcase(word, pattern) for word in (case.name, case.unit, case.group))

    if unknown := [p for p in patterns if not any(matches(case, p) for case in cases)]:
        sys.exit(f"Not in {SOURCES}/cases.txt: {', '.join(unknown)}")
    return [case for case in cases if not patterns or any(matches(case, p) for p in patterns)]


def main() -> None:
    args = parse_arguments()
    previous = results.load(args.previous) if args.previous else None
    every_case = read_cases((ROOT / SOURCES / "cases.txt").read_text())
    cases = select(every_case, args.names)
    runs = [(c, size) for c in cases for size in SIZES[c.group] if size in (args.sizes or [size])]
    if not runs:
        sys.exit("None of these functions is timed at those sizes")
    setup.ensure("build", "bench")
    work = args.work.resolve()
    prepare(cmdstan.find_or_install() or sys.exit(cmdstan.HOW_TO_ADD), work)
    builds = [Build(Path("function_benchmark"), name, "O0", work) for name in (GEMEL, PEER)]

    # Stan Math does not change, so its units are built whole, and once.
    units = {case.unit for case in cases}
    print("Building", flush=True)
    make_executable(builds[0], cases, args.j)
    make_executable(builds[1], [case for case in every_case if case.unit in units], args.j)

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
    print(f"{'function:size':44} {'Gemel':>12} {'Stan Math':>12}    speed-up")
    timings = []
    peer_seconds: dict[Case, float] = {}  # for an element, at the last size
    for case, size in runs:
        if peer_seconds.get(case, 0) * size > LONGEST_CALL:
            print(f"{f'{case.name}:{size}':44} is left out: Stan Math is too slow", flush=True)
        elif timing := time_case(builds, case, size, args):
            timings.append(timing)
            peer_seconds[case] = min(timing.peer) / size
    results.conclude(timings, args.save, previous)


if __name__ == "__main__":
    try:
        main()
    except (BuildError, results.ResultsError) as failure:
        sys.exit(str(failure))
