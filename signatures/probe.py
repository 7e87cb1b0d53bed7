"""Wraps each call in a Stan function, and runs it on hostile arguments."""

import signal
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from signatures import hostile
from signatures.by_hand import FUNCTIONS
from signatures.calls import Call
from signatures.library import Library

HEADER = Path(__file__).with_name("probe.hpp")
SECONDS_FOR_A_CALL = 30  # an unoptimised solver can take 9 to reach its step limit
SANITIZER_LIMITS = "allocator_may_return_null=1:max_allocation_size_mb=1024"

# What follows a function's arguments in C++, by the end of its name.
EXTRAS = {"_rng": ["extras.rng"], "_jacobian": ["extras.lp", "extras.target"]}


def suffix_of(call: Call) -> str:
    return next((suffix for suffix in EXTRAS if call.name.endswith(suffix)), "")


def in_stan(call: Call, number: int) -> str:
    names = [f"x{i}" for i in range(len(call.inputs))]
    declared = [
        f"{'data ' * x.domain.data_only}{x.type} {name}"
        for x, name in zip(call.inputs, names, strict=True)
    ]
    head = f"{call.result} call{number}{suffix_of(call)}({', '.join(declared)})"
    return f"{head} {{ return {call.expression(names)}; }}\n"


def in_cpp(call: Call, number: int) -> str:
    suffix = suffix_of(call)
    arguments = [
        f"part_of<{x.type.in_cpp('var' if call.active[i] else 'double')}>(x.at({i}))"
        for i, x in enumerate(call.inputs)
    ]
    arguments += [*EXTRAS.get(suffix, []), "nullptr"]
    name = f"probed_namespace::call{number}{suffix}{'<true>' * (suffix == '_jacobian')}"
    body = f"return total({name}({', '.join(arguments)}));"
    return f"[](const Arguments& x, Extras& extras) {{ {body} }},\n"


def build(library: Library, calls: Sequence[Call], folder: Path) -> Path:
    source, model, unit = (folder / f"probed.{end}" for end in ("stan", "hpp", "cpp"))
    functions = "".join(in_stan(call, number) for number, call in enumerate(calls))
    source.write_text(f"functions {{{FUNCTIONS}{functions}}}\n")
    library.call([library.stanc, "--name=probed", f"--o={model}", source], [source])
    entries = "".join(in_cpp(call, number) for number, call in enumerate(calls))
    unit.write_text(
        f'#include "{model.name}"\nusing namespace signatures;\n'
        f"int main() {{ return probe({{\n{entries}}}, {SECONDS_FOR_A_CALL}); }}\n"
    )
    checked = ["-D_GLIBCXX_ASSERTIONS", "-include", str(HEADER)]
    library.call([*library.compile, *checked, unit, "-o", folder / "probed", *library.link], [unit])
    return folder / "probed"


def faults(executable: Path, calls: Sequence[Call], seed: int, sanitized: bool) -> Iterator[str]:
    """Each case that crashes or hangs, and each valid one that throws.

    A sanitized build is several times slower, and aborts in place of std::bad_alloc. So where a
    spoiled case runs out of time or memory, only the plain build judges it."""
    cases = [
        (call, i == 0, " ".join(map(str, [number, *arguments])))
        for number, call in enumerate(calls)
        for i, arguments in enumerate(hostile.cases(call, seed))
    ]
    while cases:
        done = subprocess.run(
            ["env", f"ASAN_OPTIONS={SANITIZER_LIMITS}", executable],
            input="\n".join(line for _, _, line in cases),
            capture_output=True,
            text=True,
            check=False,
        )
        endings = done.stdout.split()
        for (call, is_valid, line), ending in zip(cases, endings, strict=False):
            if is_valid and ending != "returns":
                yield f"{call.signature} throws on valid arguments: {line}"
        cases = cases[len(endings) :]
        exhausted = done.returncode == -signal.SIGPROF or "Sanitizer: out of memory" in done.stderr
        if sanitized and exhausted and not cases[0][1]:
            cases = cases[1:]
        elif done.returncode != 0:
            call, _, line = cases[0]
            yield f"{call.signature} ends with {done.returncode} on {line}\n{done.stderr[:600]}"
            cases = [case for case in cases if case[0] is not call]
