"""Builds a Stan program through CmdStan, on Gemel or on Stan Math, and runs it."""

import json
import os
import shutil
import subprocess
import tempfile
import time
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from tools.setup import ROOT

GEMEL = "gemel"
PEER = "stan-math"

Point = dict[str, list[float]]


class BuildError(Exception):
    """A program failed to build or to run."""


def run(command: list[str], environment: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise BuildError(done.stderr.strip() or f"{command[0]} exited with {done.returncode}")
    return done.stdout


def shared_flags() -> str:
    """The user's, with the target that Gemel would choose, so that Stan Math gets it too."""
    ask = ["make", "-sf", str(ROOT / "make/target"), "--eval=print:; @echo $(gemel_target)"]
    return f"{os.environ.get('CXXFLAGS', '')} {run(ask).strip()}".strip()


def write_if_changed(target: Path, content: bytes) -> None:
    """Leaves an equal file alone, so that make does not rebuild."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if not target.exists() or target.read_bytes() != content:
        target.write_bytes(content)


def copy_if_changed(source: Path, target: Path) -> None:
    write_if_changed(target, source.read_bytes())


def prepare(cmdstan: Path, work: Path) -> None:
    """Copies CmdStan, so that a header precompiled with our flags never lands in the user's."""
    copy = work / "cmdstan"
    if copy.exists() and (copy / "makefile").resolve() != (cmdstan / "makefile").resolve():
        shutil.rmtree(copy)
    if not copy.exists():
        partial = work / "cmdstan.partial"
        shutil.rmtree(partial, ignore_errors=True)
        for folder in ("make", "src", "stan/src"):
            ignore = shutil.ignore_patterns("*.o", "*.d", "*.gch", "test")
            shutil.copytree(cmdstan / folder, partial / folder, ignore=ignore)
        for link in ("makefile", "bin", "lib", "stan/lib"):
            (partial / link).symlink_to(cmdstan / link)
        partial.rename(copy)
    copy_if_changed(ROOT / "bench/gradient_main.cpp", copy / "src/cmdstan/gradient_main.cpp")


@dataclass(frozen=True)
class Build:
    """One program on one library at one stanc optimisation level."""

    program: Path
    library: str
    level: str
    work: Path
    make_args: tuple[str, ...] = ()

    @property
    def executable(self) -> Path:
        settings = zlib.crc32(repr(self.make_args).encode())
        return self.work / f"{self.library}-{self.level}-{settings:08x}" / self.program.stem

    def call_make(self, *goals: str) -> str:
        math = f"{ROOT}/" if self.library == GEMEL else "stan/lib/stan_math/"
        settings = [
            f"MATH={math}",
            f"STANCFLAGS=--{self.level}" + (" --use-opencl" if self.uses_opencl else ""),
            "O=3",
            "PRECOMPILED_HEADERS=true",
            "CMDSTAN_MAIN=src/cmdstan/gradient_main.cpp",
            *self.make_args,
        ]
        command = ["make", "--no-print-directory", "-C", str(self.work / "cmdstan")]
        return run([*command, *settings, *goals], {**os.environ, "CXXFLAGS": shared_flags()})

    def make(self, *options: str) -> None:
        copy_if_changed(self.program, self.executable.with_name(self.program.name))
        self.call_make(*options, str(self.executable))

    def make_shared_parts(self, jobs: int) -> None:
        """Builds what all programs share, so that they can then be built side by side."""
        with tempfile.TemporaryDirectory() as folder:
            empty = Path(folder, "shared_parts.stan")
            empty.write_text("model {}")
            replace(self, program=empty).make(f"-j{jobs}")

    @property
    def uses_opencl(self) -> bool:
        return any(arg.startswith("STAN_OPENCL=") for arg in self.make_args)

    def time_make(self) -> float:
        """Seconds from the Stan file to the executable, once the shared objects exist."""
        for suffix in ("", ".hpp", ".d", ".o"):
            Path(f"{self.executable}{suffix}").unlink(missing_ok=True)
        start = time.perf_counter()
        self.make()
        return time.perf_counter() - start

    def call(self, *args: str) -> str:
        return run([str(self.executable), str(self.program.with_suffix(".json")), *args])

    def values(self) -> list[Point]:
        """The results at each fixed point; a rejected point gives an empty one."""
        points = map(json.loads, self.call("values").splitlines())
        return [{name: [float(x) for x in xs] for name, xs in point.items()} for point in points]

    def time_gradient(self, seconds: float) -> float:
        return float(self.call("time", str(seconds)))

    def peak_bytes(self, gradients: int = 3) -> float:
        return float(self.call("memory", str(gradients)))
