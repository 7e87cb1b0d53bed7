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


def complaints(*command: str | Path) -> str:
    """The command's output if it fails, and otherwise nothing."""
    done = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
    )
    return (done.stdout or f"{command[0]} failed") if done.returncode != 0 else ""


def tidy_groups() -> dict[str, list[str]]:
    """A folder's files are read as one unit, since much of clang-tidy's time goes on Eigen."""
    groups = defaultdict(list, stan=sources("stan/*.hpp", "stan/*.cpp"))
    for name in sources("*.cpp", ":!stan/"):
        joins = name.startswith("test/")
        groups[str(Path(name).parent) if joins else name].append(name)
    return groups


def clang_tidy_complaints() -> str:
    folder = cmdstan.find_or_install() or sys.exit(f"bench/ needs CmdStan. {cmdstan.HOW_TO_ADD}")
    asked = ["make", "-s", "STAN_OPENCL=true", "STAN_MPI=true", "print-CPPFLAGS"]
    libgcc = subprocess.check_output(["g++", "-print-libgcc-file-name"], text=True)
    flags = [
        "-std=c++23",
        f"--gcc-install-dir={Path(libgcc.strip()).parent}",
        "-march=native",
        *subprocess.check_output(asked, cwd=ROOT, text=True).split(),
    ]
    for include in [folder / "stan/src", *folder.glob("stan/lib/rapidjson*")]:
        flags += ["-isystem", str(include)]

    def tidy(group: str, names: list[str]) -> str:
        unit = ROOT / "build/tidy" / f"{group.replace('/', '_')}.cpp"
        unit.parent.mkdir(parents=True, exist_ok=True)
        unit.write_text("".join(f"#include <{name}>\n" for name in names))
        found = complaints(
            "clang-tidy-22", "--quiet", "--config-file=.clang-tidy", unit, "--", *flags
        )
        if "error: redefinition of" in found:
            found += f"The files in {group}/ are read as one, so each needs names of its own.\n"
        return found

    groups = tidy_groups()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return "".join(pool.map(tidy, groups, groups.values()))


def main() -> int:
    fix = sys.argv[1:] == ["format"]
    needs = ["build", "opencl", "mpi", "solvers", "test", "lint", "bench"]
    setup.ensure("python", *([] if fix else needs))
    tools = VENV / "bin"
    cpp, python = sources("*.hpp", "*.cpp"), sources("*.py", "gemel")
    results = [
        complaints(tools / "clang-format", *(["-i"] if fix else ["--dry-run", "--Werror"]), *cpp),
        complaints(tools / "ruff", "format", *([] if fix else ["--diff"]), *python),
        complaints(tools / "ruff", "check", *(["--fix"] if fix else []), *python),
    ]
    if not fix:
        results.append(
            complaints(tools / "mypy", *(p for p in python if not p.startswith("test/")))
        )
        results.append(clang_tidy_complaints())
    print("\n".join(filter(None, results)) or "lint: passed")
    return 1 if any(results) else 0


if __name__ == "__main__":
    sys.exit(main())
