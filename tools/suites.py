"""Builds the C++ suites. The tests and the parity report share one configuration."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.setup import ROOT


@dataclass(frozen=True)
class Configuration:
    opencl: bool = True
    full: bool = False  # every mix of arguments
    seed: int = 1
    points: int = 24

    def make(self) -> list[str]:
        make = ["make", "--no-print-directory", "-C", str(ROOT), "O=1"]
        # The second flag fuses multiplies and adds as -O3 does, at half its compile time.
        make += ["CXXFLAGS_OPTIM=-fexpensive-optimizations"]
        make += [f"SEED={self.seed}", f"POINTS={self.points}"]
        make += ["STAN_OPENCL=true"] if self.opencl else []
        make += ["CPPFLAGS=-DGEMEL_FULL_CROSS"] if self.full else []
        return make


@dataclass(frozen=True)
class Programs:
    """Where the suites' executables and tables are. Relative paths start at ROOT."""

    folder: Path
    tables: tuple[Path, ...]

    def of(self, suite: Path) -> Path:
        return self.folder / suite.with_suffix("")

    def environment(self) -> dict[str, str]:
        """The kernel cache is off, since PoCL compiles a kernel once more to fill it."""
        return {"GEMEL_TABLES": ":".join(map(str, self.tables)), "GEMEL_OPENCL_CACHE": ""}


def locate(configuration: Configuration) -> Programs:
    asking = [*configuration.make(), "print-GEMEL_BUILD", "print-SWEEPS"]
    folder, sweeps = map(Path, subprocess.check_output(asking, text=True).split())
    return Programs(folder, (Path("test/tables"), sweeps))


def build(configuration: Configuration, suites: Sequence[Path], jobs: int) -> Programs | None:
    """None if something does not compile, which make has then reported."""
    programs = locate(configuration)
    targets = [str(programs.of(suite)) for suite in suites if suite.suffix == ".cpp"]
    making = [*configuration.make(), f"-j{jobs}", "-k", "-s", "sweeps", *targets]
    return None if targets and subprocess.call(making) != 0 else programs
