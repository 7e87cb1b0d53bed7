"""Compares Gemel with Stan Math on a folder of Stan programs, through CmdStan.

Each NAME.stan needs its data in NAME.json. Both libraries get -O3 -march=native, a precompiled
header, one thread, and the faster of stanc's --O0 and --O1.
"""

import argparse
import math
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean

from bench.builds import GEMEL, PEER, Build, BuildError, Point, prepare
from tools import cmdstan
from tools.setup import ROOT

TOLERANCES = {"log_density": 1e-9, "gradient": 1e-7, "constrained": 1e-9}


@dataclass
class Comparison:
    program: Path
    builds: list[Build]
    solver_tolerance: float = 0
    problem: str = ""
    errors: dict[str, float] = field(default_factory=dict)
    gradient: dict[str, float] = field(default_factory=dict)
    build: dict[str, float] = field(default_factory=dict)


def difference(ours: float, theirs: float) -> float:
    """Relative, or absolute below 1."""
    if ours == theirs or (math.isnan(ours) and math.isnan(theirs)):
        return 0
    error = abs(ours - theirs) / max(1, abs(theirs))
    return math.inf if math.isnan(error) else error


def worst_difference(ours: list[Point], theirs: list[Point], name: str) -> float:
    worst = 0.0
    for our_point, their_point in zip(ours, theirs, strict=True):
        a, b = our_point.get(name, []), their_point.get(name, [])
        worst = max([worst, *map(difference, a, b)]) if len(a) == len(b) else math.inf
    return worst


def check_agreement(case: Comparison) -> None:
    values = {}
    for build in case.builds:
        try:
            build.make()
            values[build.library, build.level] = build.values()
        except BuildError as error:
            build.executable.with_suffix(".log").write_text(str(error))
            lines = str(error).splitlines()
            cause = next((line for line in lines if "error" in line), lines[-1])
            case.problem = f"{build.library} --{build.level}: {cause.split('error: ')[-1][:90]}"
            return
    # Stan Math's first level is the reference for all: at --O1 its copies of a matrix can alias.
    reference = values[PEER, case.builds[0].level]
    if not any(reference):
        case.problem = "Stan Math rejects every test point"
        return
    for name, tolerance in TOLERANCES.items():
        case.errors[name] = max(
            worst_difference(values[GEMEL, build.level], reference, name) for build in case.builds
        )
        if case.errors[name] > max(tolerance, case.solver_tolerance):
            case.problem = f"{name} differs by {case.errors[name]:.1e}"


def best_times(
    builds: list[Build], rounds: int, measure: Callable[[Build], float]
) -> dict[Build, float]:
    """Takes the builds in turn, so that a slow spell of the machine falls on both libraries."""
    best = dict.fromkeys(builds, math.inf)
    for _ in range(rounds):
        for build in builds:
            best[build] = min(best[build], measure(build))
    return best


def time_case(case: Comparison, args: argparse.Namespace) -> None:
    times = best_times(case.builds, args.rounds, lambda build: build.time_gradient(args.seconds))
    fastest = [
        min((build for build in times if build.library == library), key=times.__getitem__)
        for library in (GEMEL, PEER)
    ]
    case.gradient = {build.library: times[build] for build in fastest}
    if args.build_rounds > 0:
        seconds = best_times(fastest, args.build_rounds, Build.time_make)
        case.build = {build.library: seconds[build] for build in fastest}


def ratio(times: dict[str, float]) -> float:
    return times[PEER] / times[GEMEL]


def describe(case: Comparison) -> str:
    text = f"{case.program.stem:44}"
    if case.problem:
        return f"{text} FAILS  {case.problem}"
    text += f" agrees {case.errors['log_density']:7.0e} {case.errors['gradient']:7.0e}"
    for times, unit, scale in ((case.gradient, "µs", 1e6), (case.build, "s", 1)):
        if times:
            text += f" | {times[GEMEL] * scale:9.2f} {times[PEER] * scale:9.2f} {unit}"
            text += f" {ratio(times):5.2f}x"
    return text


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench.models", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("names", nargs="*", help="programs to take (default: all)")
    add("--levels", nargs="+", default=["O0", "O1"], choices=["O0", "O1"])
    add("--rounds", type=int, default=5, help="of gradient timing; 0 only checks agreement")
    add("--seconds", type=float, default=0.1, help="for each build in each round")
    add("--build-rounds", type=int, default=2, help="of build timing")
    add("--tolerance", type=float, default=0, help="of agreement, for programs that call a solver")
    add("--make", action="append", default=[], metavar="KEY=VALUE", help="for Gemel's builds")
    add("--work", type=Path, default=ROOT / "build/bench", help="where builds are kept")
    add("-j", type=int, default=1, metavar="N", help="programs to build at once, before any timing")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    folder, work = args.folder.resolve(), args.work.resolve()
    programs = [folder / f"{name}.stan" for name in args.names] or sorted(folder.glob("*.stan"))
    needed = [path for p in programs for path in (p, p.with_suffix(".json"))]
    if missing := [str(path) for path in needed if not path.is_file()]:
        sys.exit(f"Missing: {', '.join(missing)}")
    if not programs:
        sys.exit(f"{args.folder} has no .stan file")
    prepare(cmdstan.find_or_install() or sys.exit(cmdstan.HOW_TO_ADD), work)

    sides = [(GEMEL, tuple(args.make)), (PEER, ())]
    cases = [
        Comparison(
            p,
            [Build(p, lib, level, work, make) for level in args.levels for lib, make in sides],
            args.tolerance,
        )
        for p in programs
    ]
    for build in cases[0].builds[: len(sides)]:
        build.make_shared_parts(args.j)
    with ThreadPoolExecutor(args.j) as pool:
        list(pool.map(check_agreement, cases))

    print("program, worst error in log density and in gradient | Gemel, Stan Math, speed-up")
    for case in cases:
        if not case.problem and args.rounds > 0:
            time_case(case, args)
        print(describe(case), flush=True)
    agreeing = [case for case in cases if not case.problem]
    print(f"{len(agreeing)} of {len(cases)} programs agree")
    for name in ("gradient", "build"):
        if ratios := [ratio(getattr(case, name)) for case in agreeing if getattr(case, name)]:
            typical, least = geometric_mean(ratios), min(ratios)
            print(f"{name} speed-up: geometric mean {typical:.2f}x, least {least:.2f}x")
    return 0 if agreeing == cases else 1


if __name__ == "__main__":
    sys.exit(main())
