"""Builds Stan's signatures at --O0 and --O1, and compares each name with Stan Math."""

import argparse
import os
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from bench.builds import BuildError
from signatures import by_hand
from signatures.calls import Call, choose
from signatures.check import Status, Verdict, check
from signatures.library import CompileError
from signatures.table import read_table
from tools import cmdstan, setup
from tools.suites import Configuration

WORK = setup.ROOT / "build/signatures"
BY_SIGNATURE = WORK / "by_signature.tsv"
BY_NAME = WORK / "by_name.tsv"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m signatures", description=__doc__)
    parser.add_argument("names", nargs="*", type=re.compile, help="patterns (default: every name)")
    parser.add_argument("--seed", type=int, default=1, help="of the choice of signatures")
    parser.add_argument("--sample", type=int, default=2000, help="from the names that have over 20")
    parser.add_argument("--failed", action="store_true", help="only what failed in the last run")
    parser.add_argument("--opencl", action="store_true", help="build with STAN_OPENCL")
    parser.add_argument("-j", type=int, default=os.cpu_count(), metavar="N", help="parallel jobs")
    return parser.parse_args()


def last_failures() -> set[str]:
    if not BY_SIGNATURE.exists():
        sys.exit("--failed needs an earlier run.")
    rows = (line.split("\t") for line in BY_SIGNATURE.read_text().splitlines()[1:])
    return {signature for signature, status, _ in rows if Status(status).is_failure}


def write_table(path: Path, rows: list[list[object]]) -> None:
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))


def report(verdicts: dict[Call, Verdict], totals: Counter[str]) -> None:
    by_name: dict[str, Counter[Status]] = defaultdict(Counter)
    rows: list[list[object]] = [["signature", "status", "detail"]]
    for call, verdict in verdicts.items():
        by_name[call.name][verdict.status] += 1
        rows.append([call.signature, verdict.status.value, verdict.detail])
        if verdict.detail:
            print(f"{verdict.status.value}: {call.signature}\n    {verdict.detail[:600]}")
    write_table(BY_SIGNATURE, rows)
    rows = [["name", "signatures", *(status.value for status in Status)]]
    rows += [[name, totals[name], *(n[status] for status in Status)] for name, n in by_name.items()]
    write_table(BY_NAME, rows)

    print(f"\nTried {len(verdicts)} of {totals.total()} signatures, ", end="")
    print(f"and {len(by_name)} of {len(totals)} names.\n{'':26}signatures   names")
    for status in Status:
        counts = [n[status] for n in by_name.values() if n[status]]
        print(f"{status.value:26}{sum(counts):10}{len(counts):8}")
    passing = sum(not any(status.is_failure for status in n) for n in by_name.values())
    print(f"{passing} names have no failure. See {BY_NAME} and {BY_SIGNATURE.name}.")


def main() -> int:
    args = parse_arguments()
    setup.ensure("build", "solvers", *(["opencl"] if args.opencl else []))
    folder = cmdstan.find_or_install() or sys.exit(f"This needs CmdStan. {cmdstan.HOW_TO_ADD}")
    table = read_table(folder / "bin/stanc")
    calls = choose(table, args.seed, max(args.sample, 0)) + by_hand.CALLS
    if args.names:
        calls = [call for call in calls if any(name.fullmatch(call.name) for name in args.names)]
    if args.failed:
        failures = last_failures()
        calls = [call for call in calls if call.signature in failures]
    if not calls:
        sys.exit("No signature matches.")
    try:
        verdicts = check(calls, folder, WORK, Configuration(args.opencl), args.j)
    except (BuildError, CompileError) as error:
        sys.exit(str(error))
    report(verdicts, Counter([s.name for s in table] + [call.name for call in by_hand.CALLS]))
    return 1 if any(verdict.status.is_failure for verdict in verdicts.values()) else 0


if __name__ == "__main__":
    sys.exit(main())
