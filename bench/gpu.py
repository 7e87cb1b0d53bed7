"""Times bench/programs on the OpenCL device, beside Stan Math and JAX."""

import argparse
import json
import sys
from pathlib import Path

from bench import results
from bench.builds import GEMEL, PEER, Build, BuildError, prepare, run
from tools import cmdstan
from tools.setup import ROOT

CASES = [
    ("normal_iid", {"N": 10**6}),
    ("normal_iid", {"N": 10**8}),
    ("logistic_glm", {"N": 10**4, "K": 100}),
    ("logistic_glm", {"N": 10**6, "K": 100}),
    ("negbin_glm", {"N": 10**6, "K": 20}),
    ("multilevel", {"N": 10**6, "J": 1000}),
    ("gp_marginal", {"N": 2048}),
]
OUTCOMES = {"logistic_glm": 2, "negbin_glm": 7}  # how many values a count takes


def builds_of(name: str, work: Path) -> list[Build]:
    program = ROOT / f"bench/programs/{name}.stan"
    return [Build(program, side, "O0", work, ("STAN_OPENCL=true",)) for side in (GEMEL, PEER)]


def time_case(name: str, sizes: dict[str, int], args: argparse.Namespace) -> results.Timing:
    counts = [n * n % 11 % OUTCOMES[name] for n in range(sizes["N"])] if name in OUTCOMES else []
    data = args.work / "data.json"
    data.write_text(json.dumps({**sizes, "y": counts}))

    def seconds(*command: object, mode: tuple[str, ...] = ()) -> float:
        return float(run([*map(str, command), str(data), *mode, str(args.seconds)]).split()[-1])

    times = [
        seconds(b.executable, mode=("time",)) for b in builds_of(name, args.work) * args.rounds
    ]
    rival = [seconds(args.jax, "-m", "bench.jax_programs", name)] if args.jax else []
    label = " ".join([name, *(f"{size}={count}" for size, count in sizes.items())])
    timing = results.Timing("device", label, times[::2], times[1::2], rival)
    print(results.describe(timing), *(f"  JAX {time * 1e6:.0f} µs" for time in rival), flush=True)
    return timing


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.gpu", description=__doc__)
    add = parser.add_argument
    add("--rounds", type=int, default=2)
    add("--seconds", type=float, default=0.2, help="for each library and case in each round")
    add("--jax", metavar="PYTHON", help="time JAX too, in a Python that has it")
    add("--built", action="store_true", help="take the executables in the work folder as they are")
    results.add_arguments(parser, "gpu")
    args = parser.parse_args()
    args.work = args.work.resolve()
    previous = results.load(args.previous) if args.previous else None
    if not args.built:
        prepare(cmdstan.find_or_install() or sys.exit(cmdstan.HOW_TO_ADD), args.work)
        for name in dict(CASES):
            for build in builds_of(name, args.work):
                build.make(f"-j{args.j}")
    print(f"{'':44} {'Gemel':>12} {'Stan Math':>12}    speed-up")
    results.conclude([time_case(*case, args) for case in CASES], args.save, previous)


if __name__ == "__main__":
    try:
        main()
    except (OSError, BuildError, results.ResultsError) as failure:
        sys.exit(str(failure))
