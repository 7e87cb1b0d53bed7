"""`make install`: the tree in PREFIX/share/gemel, and the files through which builds find it."""

import shutil
import sys
from pathlib import Path

from tools.setup import ROOT

INSTALLED = ("stan", "make", "lib", "cmake", "tools", "bench", "examples", "doc")
LEFT_OUT = shutil.ignore_patterns("__pycache__", "local")


def pkg_config(version: str) -> str:
    flags = (ROOT / "make/flags.txt").read_text().strip()
    return f"""tree=${{pcfiledir}}/../gemel

Name: Gemel
Description: A math library with automatic differentiation, for Stan programs and C++
Version: {version}
Requires: eigen3 >= 3.4, tbb
Cflags: -I${{tree}} -std=c++23 {flags}
Libs: -pthread
"""


def install(prefix: Path, version: str) -> None:
    tree = prefix / "share/gemel"
    if tree.resolve() == ROOT:
        sys.exit(f"{tree} is this copy of Gemel")
    for folder in INSTALLED:
        # An earlier release's sources would be compiled along with these.
        shutil.rmtree(tree / folder / "math", ignore_errors=True)
        shutil.copytree(ROOT / folder, tree / folder, ignore=LEFT_OUT, dirs_exist_ok=True)
    for name in ("gemel", "LICENSE", "README.md", "CHANGELOG.md"):
        shutil.copy2(ROOT / name, tree)
    (prefix / "share/pkgconfig").mkdir(exist_ok=True)
    (prefix / "share/pkgconfig/gemel.pc").write_text(pkg_config(version))
    command = prefix / "bin/gemel"
    command.parent.mkdir(exist_ok=True)
    command.unlink(missing_ok=True)
    command.symlink_to("../share/gemel/gemel")


if __name__ == "__main__":
    where, staging, release = sys.argv[1:]
    try:
        install(Path(staging + str(Path(where).expanduser().absolute())), release)
    except OSError as error:
        sys.exit(f"make install: {error}")
    print(f"Installed. CmdStan's MATH is {where}/share/gemel/")
