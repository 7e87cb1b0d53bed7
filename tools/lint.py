"""`make lint` and `make format`."""

import os
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import cmdstan, setup
from tools.setup import ROOT, VENV


def sources(*patterns: str) -> list[str]:
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", *patterns]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    return [name for name in names if (ROOT / name).exists()]


def passes(*command: str | Path) -> bool:
    done = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    if done.returncode != 0:
        print(done.stdout, flush=True)
    return done.returncode == 0


def tidy_units() -> list[Path]:
    """Joins each folder's files into one unit: most of clang-tidy's time goes on Eigen."""
    groups = defaultdict(list)
    for name in sources("*.cpp"):
        group = "stan" if name.startswith("stan/") else str(Path(name).parent)
        groups[group if name.startswith(("stan/", "test/")) else name].append(name)
    groups["stan"] += sources("stan/*.hpp")
    folder = ROOT / "build/tidy"
    folder.mkdir(parents=True, exist_ok=True)
    units = []
    for group, names in groups.items():
        units.append(folder / f"{group.replace('/', '_')}.cpp")
        units[-1].write_text("".join(f"#include <{name}>\n" for name in names))
    return units


def clang_tidy_passes() -> bool:
    folder = cmdstan.find_or_install() or sys.exit(f"bench/ needs CmdStan. {cmdstan.HOW_TO_ADD}")
    asked = ["make", "-s", "STAN_OPENCL=true", "print-CPPFLAGS"]
    flags = [
        "-std=c++20",
        "-march=native",
        *subprocess.check_output(asked, cwd=ROOT, text=True).split(),
    ]
    for include in [folder / "stan/src", *folder.glob("stan/lib/rapidjson*")]:
        flags += ["-isystem", str(include)]

    def tidy(unit: Path) -> bool:
        return passes("clang-tidy-19", "--quiet", "--config-file=.clang-tidy", unit, "--", *flags)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return all(list(pool.map(tidy, tidy_units())))


def main() -> int:
    fix = sys.argv[1:] == ["format"]
    setup.ensure("python", *([] if fix else ["build", "opencl", "test", "lint"]))
    tools = VENV / "bin"
    cpp, python = sources("*.hpp", "*.cpp"), sources("*.py")
    results = [
        passes(tools / "clang-format", *(["-i"] if fix else ["--dry-run", "--Werror"]), *cpp),
        passes(tools / "ruff", "format", *([] if fix else ["--diff"]), *python),
        passes(tools / "ruff", "check", *(["--fix"] if fix else []), *python),
    ]
    if not fix:
        results.append(passes(tools / "mypy", *(p for p in python if not p.startswith("test/"))))
        results.append(clang_tidy_passes())
        print("lint: passed" if all(results) else "lint: failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
