"""The `gemel` command."""

import argparse
import os
import sys
import tempfile
import zlib
from pathlib import Path

from bench import models
from bench.builds import BuildError, run
from tools import cmdstan
from tools.switch import SwitchError, switch, unswitch


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="gemel")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, job in (("switch", "Gemel"), ("unswitch", "its own library")):
        command = commands.add_parser(name, help=f"make a CmdStan folder build with {job}")
        command.add_argument("folder", nargs="?", type=Path, help="default: $CMDSTAN or ~/.cmdstan")
    compare = commands.add_parser("compare", help="check and time a program on both libraries")
    compare.add_argument("program", type=Path)
    compare.add_argument("data", nargs="?", type=Path, help="a JSON file")
    return parser.parse_args()


def with_includes(program: Path, stanc: Path) -> str:
    """stanc reads a copy, since it refuses a byte order mark."""
    options = ["--auto-format", "--canonicalize=includes", f"--include-paths={program.parent}"]
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "program.stan")
        copy.write_text(program.read_text("utf-8-sig"), "utf-8")
        return run([str(stanc), *options, f"--filename-in-msg={program}", str(copy)])


def compare(program: Path, data: Path | None) -> int:
    folder = cmdstan.find_or_install() or sys.exit(cmdstan.HOW_TO_ADD)
    code = with_includes(program, folder / "bin/stanc")
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "gemel/compare")
    print("Building on both libraries. The first time takes a few minutes.", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        # make can take this name, whatever the user's is.
        copy = Path(scratch, f"program_{zlib.crc32(code.encode()):08x}.stan")
        copy.write_text(code)
        copy.with_suffix(".json").write_text(data.read_text("utf-8-sig") if data else "{}")
        options = ["--work", str(cache), "--build-rounds", "0", "-j", str(os.cpu_count())]
        return models.main([scratch, *options, "--save", str(cache / "results.json")])


def main() -> int:
    args = parse_arguments()
    try:
        if args.command == "compare":
            return compare(args.program, args.data)
        folder = args.folder or cmdstan.find() or sys.exit("Name CmdStan's folder, or set CMDSTAN.")
        if args.command == "unswitch":
            changed = unswitch(folder)
            print(f"{folder} {'no longer builds' if changed else 'was not building'} with Gemel.")
        elif cmdstan.is_supported(folder):
            switch(folder)
            print(f"{folder} now builds with Gemel. `gemel unswitch` undoes this.")
        else:
            sys.exit(f"{folder} is not a folder of CmdStan {cmdstan.VERSION}.")
    except (OSError, UnicodeError, SwitchError, BuildError) as error:
        sys.exit(f"gemel {args.command}: {error}")
    return 0
