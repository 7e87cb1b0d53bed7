"""Compares the CPU with the device, and writes build/parity/report.{html,json,md}.

With names, it runs only the numerical cases of those entries, on the device even if they are
deferred, and exits with 0 if they agree."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from parity.report import manifest, markdown, page, running
from parity.report.records import Run, RunError, read_run
from parity.report.summary import summarise
from tools.setup import ROOT
from tools.suites import Configuration

OUTPUT = ROOT / "build/parity"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m parity.report", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="entries of the manifest (default: all)")
    add("--report", action="store_true", help="with names: check and report as for all entries")
    add("-j", type=int, default=os.cpu_count(), metavar="N", help="parallel jobs")
    add("--seed", type=int, default=Configuration.seed, help="of the sweeps")
    add("--points", type=int, default=Configuration.points, help="in each function's sweep")
    add("--output", type=Path, default=OUTPUT, metavar="DIR", help="default: build/parity")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--pack", type=Path, metavar="DIR", help="only build, and copy the executables to DIR")
    add("--programs", type=Path, metavar="DIR", help="run what --pack left in DIR; no compiler")
    add("--records", type=Path, metavar="DIR", help="run nothing; use an earlier run's records")
    args = parser.parse_args()
    if args.j < 1:
        parser.error("-j must be at least 1")
    return args


def obtain_bundle(args: argparse.Namespace) -> running.Bundle:
    if args.programs:
        return running.unpack(args.programs)
    return running.compile_suites(
        args.names, Configuration(seed=args.seed, points=args.points), args.j
    )


def obtain_run(args: argparse.Namespace, folder: Path, undefer: bool) -> Run:
    if not args.records:
        running.run(obtain_bundle(args), args.names, folder, args.j, undefer)
    return read_run(args.records or folder)


def try_entries(args: argparse.Namespace) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        run = obtain_run(args, Path(scratch), undefer=True)
    entries = [manifest.Entry(name, "mirrored") for name in args.names]
    report = summarise(entries, None, run, args.names)
    for row in report.entries:
        print(markdown.one_line(row))
    for failure in run.failures:
        print(f"{failure.suite} failed:\n{failure.output}")
    return report.passed


def write_report(args: argparse.Namespace) -> bool:
    output: Path = args.output
    files = [output / f"report.{suffix}" for suffix in ("html", "json", "md")]
    # A run that stops early must not leave an earlier verdict behind.
    for file in files:
        file.unlink(missing_ok=True)
    check, entries = manifest.check(), manifest.entries(args.names)
    report = summarise(
        entries, check, obtain_run(args, output / "records", undefer=False), args.names
    )
    output.mkdir(parents=True, exist_ok=True)
    texts = page.render(report, output), report.as_json(), markdown.render(report)
    for file, text in zip(files, texts, strict=True):
        file.write_text(text, encoding="utf-8")
    print(markdown.for_terminal(report))
    print(f"Report: {os.path.relpath(files[0])}")
    return report.passed


def main() -> int:
    args = parse_arguments()
    try:
        if args.pack:
            running.pack(obtain_bundle(args), args.pack)
            return 0
        passed = try_entries(args) if args.names and not args.report else write_report(args)
    except (RunError, OSError) as error:
        print(f"parity: {error}", file=sys.stderr)
        return 2
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
