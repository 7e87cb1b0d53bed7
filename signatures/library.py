"""Compiles and runs generated programs on one math library, with the flags of its own makefiles."""

import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bench import builds
from signatures import program
from signatures.calls import Call
from tools.setup import ROOT
from tools.suites import Configuration

RUNNER = Path(__file__).with_name("runner.hpp")
FIELDS = ("data", "value", "gradient")
SECONDS_TO_RUN = 300

Output = dict[str, str]  # the text of each field

MODEL = """
namespace {level}_namespace {{ class {level}; }}
template <> class stan::model::model_base_crtp<{level}_namespace::{level}>
    : public signatures::Base {{ public: using Base::Base; }};
#define stan_model {level}_model
#include "{level}.hpp"
#undef stan_model
int run_{level}(const std::vector<std::string>& calls) {{
  return signatures::run<{level}_model>(calls);
}}
"""


class CompileError(Exception):
    """`blamed` has a message for each call, by its number, that the errors point at."""

    def __init__(self, log: str, sources: Sequence[Path]) -> None:
        finders = {path.name: program.call_at_line(path.read_text()) for path in sources}
        place = re.compile(rf"({'|'.join(map(re.escape, finders))})(?::|', line )(\d+)")
        self.blamed: dict[int, str] = {}
        suspects: set[int] = set()
        messages = []
        # GCC names the calls that led to an error before it, and Clang after.
        for line in log.splitlines():
            suspects |= {finders[name](int(at)) for name, at in place.findall(line)} - {0}
            if re.search(r"error:|undefined reference", line):
                messages.append(line[:400])
                self.blamed = dict.fromkeys(suspects, messages[-1]) | self.blamed
                suspects.clear()
        message = messages[-1] if messages else " ".join(log.split())[-400:]
        self.blamed = dict.fromkeys(suspects, message) | self.blamed
        self.log = log
        super().__init__(message)


@dataclass(frozen=True)
class Library:
    stanc: Path
    levels: tuple[str, ...]  # of stanc
    home: Path  # where the relative paths in the flags start
    compile: tuple[str, ...]
    link: tuple[str, ...]
    header: Path

    @staticmethod
    def gemel(cmdstan: Path, work: Path, configuration: Configuration, jobs: int) -> "Library":
        """Links the library that the tests use, so that it is compiled only once."""
        make = [*configuration.make(), "-s"]

        def ask(*names: str) -> list[str]:
            return shlex.split(builds.run([*make, *(f"print-{name}" for name in names)]))

        builds.run([*make, f"-j{jobs}", *ask("SUNDIALS_TARGETS")])
        flags = ask("CXX", "CXXFLAGS", "CPPFLAGS", "gemel_stanc_alone")
        return Library(
            cmdstan / "bin/stanc",
            ("O0", "O1"),
            ROOT,
            (*flags, "-I", str(cmdstan / "stan/src"), "-O0", "-w"),
            tuple(ask("LDFLAGS", "SUNDIALS_TARGETS", "LDLIBS")),
            work / "gemel.hpp",
        )

    @staticmethod
    def peer(cmdstan: Path, work: Path) -> "Library":
        builds.prepare(cmdstan, work)
        build = builds.Build(RUNNER, builds.PEER, "O0", work)

        def ask(*names: str) -> list[str]:
            answer = build.call_make("-s", *(f"print-{name}" for name in names))
            return shlex.split(" ".join(re.findall(r"^\w+ =(.*)", answer, re.M)))

        archives = ask("SUNDIALS_TARGETS", "TBB_TARGETS")
        build.call_make(*archives)
        return Library(
            cmdstan / "bin/stanc",
            ("O0",),
            work / "cmdstan",
            (*ask("CXX", "CXXFLAGS", "CPPFLAGS"), "-O0", "-w"),
            (*ask("LDFLAGS", "LDLIBS"), *archives),
            work / "peer.hpp",
        )

    def write_header(self, precompiled: bool) -> None:
        builds.copy_if_changed(RUNNER, self.header)
        binary = Path(f"{self.header}.gch")
        binary.unlink(missing_ok=True)
        if precompiled:
            command = [*self.compile, "-x", "c++-header", str(self.header), "-o", str(binary)]
            self.call(command, [RUNNER])

    def call(self, command: Sequence[str | Path], sources: Sequence[Path]) -> None:
        done = subprocess.run(command, cwd=self.home, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise CompileError(done.stderr, sources)

    def build(self, calls: Sequence[Call], folder: Path, link: bool) -> None:
        """The levels share a translation unit, and so most of their template instantiations."""
        source, unit = folder / "calls.stan", folder / "calls.cpp"
        source.write_text(program.program(calls))
        models = [folder / f"{level}.hpp" for level in self.levels]
        for level, model in zip(self.levels, models, strict=True):
            self.call(
                [self.stanc, f"--{level}", f"--name={level}", f"--o={model}", source], [source]
            )
        choices = "".join(f'level == "{x}" ? run_{x}(calls) : ' for x in self.levels)
        unit.write_text(
            "".join(MODEL.format(level=level) for level in self.levels)
            + "int main(int argc, char** argv) {\n"
            + "  const std::string level = argv[1];\n"
            + "  const std::vector<std::string> calls(argv + 2, argv + argc);\n"
            + f"  return {choices}1;\n}}\n"
        )
        ending = ["-o", str(folder / "calls"), *self.link] if link else ["-fsyntax-only"]
        self.call([*self.compile, "-include", self.header, unit, *ending], models)

    def run(self, calls: Sequence[Call], folder: Path, level: str) -> list[Output]:
        """A call that ends the process gets the reason in its remaining fields."""
        outputs: list[Output] = [{} for _ in calls]
        while left := [str(n) for n, output in enumerate(outputs, 1) if FIELDS[-1] not in output]:
            command = ["timeout", str(SECONDS_TO_RUN), str(folder / "calls"), level, *left]
            done = subprocess.run(
                command, input=program.values(calls), capture_output=True, text=True, check=False
            )
            for field, number, text in re.findall(r"^(\w+) (\d+) (.*)", done.stdout, re.M):
                outputs[int(number) - 1][field] = text.strip()
            for stopped in [output for output in outputs if FIELDS[-1] not in output][:1]:
                reason = f"throws no exception, but ends with status {done.returncode}: "
                for field in FIELDS:
                    stopped.setdefault(field, reason + " ".join(done.stderr.split())[-300:])
        return outputs
