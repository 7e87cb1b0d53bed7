"""Builds the C++ suites. The tests and the parity report share one configuration."""

import json
import os
import subprocess
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from tools.setup import ROOT

VARIABLE = "GEMEL_TEST_CONFIGURATION"


@dataclass(frozen=True)
class Configuration:
    opencl: bool = True
    full: bool = False  # every mix of arguments
    seed: int = 1
    points: int = 24
    sanitizers: str = ""  # as for -fsanitize

    def environment(self) -> dict[str, str]:
        """For the Python suites, so that they use what the C++ suites have built."""
        return {VARIABLE: json.dumps(asdict(self))}

    @staticmethod
    def from_environment() -> "Configuration":
        return Configuration(**json.loads(os.environ.get(VARIABLE, "{}")))

    def compiler_settings(self) -> list[str]:
        # This flag fuses multiplies and adds as -O3 does, at half its compile time.
        flags = "-fexpensive-optimizations"
        if self.sanitizers:
            flags = f"-fsanitize={self.sanitizers} -fno-sanitize-recover=all"
        settings = ["O=0" if self.sanitizers else "O=1", f"CXXFLAGS_OPTIM={flags}"]
        return settings + (["CPPFLAGS=-DGEMEL_FULL_CROSS"] if self.full else [])

    def make(self) -> list[str]:
        make = ["make", "--no-print-directory", "-C", str(ROOT), *self.compiler_settings()]
        make += [f"SEED={self.seed}", f"POINTS={self.points}"]
        return make + (["STAN_OPENCL=true"] if self.opencl else [])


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
