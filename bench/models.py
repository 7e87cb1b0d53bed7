"""Compares Gemel with Stan Math on a folder of Stan programs, through CmdStan.

Each NAME.stan needs its data in NAME.json. Both libraries get -O3 -march=native, a precompiled
header, one thread, and the faster of stanc's --O0 and --O1.
"""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from bench import results
from bench.agreement import check_agreement
from bench.builds import GEMEL, PEER, Build, BuildError, prepare, run
from bench.results import Timing
from tools import cmdstan
from tools.setup import ROOT

SOLVER_CALL = re.compile(r"\b(ode_|dae|integrate_|solve_|algebra_solver|laplace_marginal)\w*\s*\(")

# How each group of figures is printed: its unit, and that unit's size.
UNITS = {"gradient": ("µs", 1e-6), "memory": ("MB", 1e6), "build": ("s", 1)}


def in_turn(
    builds: list[Build], rounds: int, measure: Callable[[Build], float]
) -> dict[Build, list[float]]:
    """Takes the builds in turn, so that a slow spell of the machine falls on both libraries."""
    found: dict[Build, list[float]] = {build: [] for build in builds}
    for build in builds * rounds:
        found[build].append(measure(build))
    return found


def rival_seconds(program: Path, args: argparse.Namespace) -> list[float]:
    """Empty if stanli cannot run the program."""
    command = [args.stanli, ROOT / "bench/rival.py", program, program.with_suffix(".json")]
    try:
        return [float(run([*map(str, command), str(args.seconds * args.rounds)]).split()[-1])]
    except BuildError:
        return []


def time_program(builds: list[Build], args: argparse.Namespace) -> list[Timing]:
    program = builds[0].program
    times = in_turn(builds, args.rounds, lambda build: build.time_gradient(args.seconds))
    fastest = [
        min((build for build in builds if build.library == library), key=lambda b: min(times[b]))
        for library in (GEMEL, PEER)
    ]
    figures = {"gradient": times, "memory": in_turn(fastest, 1, Build.peak_bytes)}
    if args.build_rounds > 0:
        figures["build"] = in_turn(fastest, args.build_rounds, Build.time_make)
    timings = [
        Timing(group, program.stem, found[fastest[0]], found[fastest[1]])
        for group, found in figures.items()
    ]
    if args.stanli:
        timings[0] = replace(timings[0], rival=rival_seconds(program, args))
    return timings


def describe(timing: Timing) -> str:
    unit, size = UNITS[timing.group]
    text = f" | {min(timing.gemel) / size:8.2f} {min(timing.peer) / size:8.2f} {unit}"
    rival = f" (stanli {timing.rival_speedup:5.2f}x)" if timing.rival else ""
    return f"{text} {timing.speedup:5.2f}x{rival}"


def parse_arguments(words: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench.models", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("names", nargs="*", help="programs to take (default: all)")
    add("--levels", nargs="+", default=["O0", "O1"], choices=["O0", "O1"])
    add("--rounds", type=int, default=5, help="of gradient timing; 0 only checks agreement")
    add("--seconds", type=float, default=0.1, help="for each build in each round")
    add("--build-rounds", type=int, default=2, help="of build timing")
    add("--tolerance", type=float, default=1e-4, help="for programs that call a solver")
    add("--make", action="append", default=[], metavar="KEY=VALUE", help="for Gemel's builds")
    add("--both", action="append", default=[], metavar="KEY=VALUE", help="for every build")
    add("--stanli", type=Path, metavar="PYTHON", help="time stanli too, in a Python that has it")
    results.add_arguments(parser, "models")
    return parser.parse_args(words)


def main(words: Sequence[str] | None = None) -> int:
    args = parse_arguments(words)
    previous = results.load(args.previous) if args.previous else None
    folder, work = args.folder.resolve(), args.work.resolve()
    programs = [folder / f"{name}.stan" for name in args.names] or sorted(folder.glob("*.stan"))
    needed = [path for p in programs for path in (p, p.with_suffix(".json"))]
    if missing := [str(path) for path in needed if not path.is_file()]:
        sys.exit(f"Missing: {', '.join(missing)}")
    if not programs:
        sys.exit(f"{args.folder} has no .stan file")
    if args.stanli:
        run([str(args.stanli), "-c", "import stanli"])
    prepare(cmdstan.find_or_install() or sys.exit(cmdstan.HOW_TO_ADD), work)

    sides = [(GEMEL, (*args.both, *args.make)), (PEER, tuple(args.both))]
    cases = [
        [Build(p, library, level, work, make) for level in args.levels for library, make in sides]
        for p in programs
    ]
    for build in cases[0][: len(sides)]:
        build.make_shared_parts(args.j)
    sources = [p.read_text(errors="replace") for p in programs]
    tolerances = [args.tolerance if SOLVER_CALL.search(source) else 0 for source in sources]
    with ThreadPoolExecutor(args.j) as pool:
        agreements = list(pool.map(check_agreement, cases, tolerances))

    print("program, worst error in log density and in gradient | Gemel, Stan Math, their ratio")
    timings: list[Timing] = []
    for program, builds, agreement in zip(programs, cases, agreements, strict=True):
        own = time_program(builds, args) if args.rounds > 0 and not agreement.problem else []
        print(f"{program.stem:44} {agreement}{''.join(map(describe, own))}", flush=True)
        timings += own
    agreeing = sum(not agreement.problem for agreement in agreements)
    print(f"{agreeing} of {len(programs)} programs agree")
    results.conclude(timings, args.save, previous)
    return 0 if agreeing == len(programs) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, BuildError, results.ResultsError) as failure:
        sys.exit(str(failure))
