"""Writes the page of each function's worst measured error, from the suites' reports."""

import platform
from collections.abc import Iterable, Mapping
from pathlib import Path
from xml.etree.ElementTree import Element

# A property that test/support/runner.cpp records, and its column.
COLUMNS = {
    ("value", "CPU"): "Value",
    ("gradient", "CPU"): "Gradient",
    ("hessian", "CPU"): "Second derivative",
    ("value", "OpenCL"): "OpenCL value",
    ("gradient", "OpenCL"): "OpenCL gradient",
}

INTRODUCTION = """# Accuracy

Each function's worst measured error. This command writes the page:

```sh
{command}
```

The points are the rows in `test/tables` and a seeded sweep of the function's domain against mpmath.
The CPU columns take the worst of scalars, SIMD vectors and forward mode, on {machine}.
{device}

An error is `|got - want| / (|want| + slack / tolerance)`, where [Testing](testing.md) gives the
tolerances: 1e-10, 1e-8 and 1e-6. The slack is what rounding the arguments, or underflow, does to
the result. So the error is relative, except near a zero or where the point is ill-conditioned. A
derivative of exactly 0 has 1e-12 more slack. A blank was not measured.
[Differences](differences.md#known-limits-of-accuracy) lists the cases that can be worse.

"""


def table_line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cells) + " |\n"


def error_text(error: float | None) -> str:
    return "" if error is None else f"{error:.0e}" if error else "0"


class Accuracy:
    """The worst errors among the test cases that it has been shown."""

    def __init__(self) -> None:
        self.errors: dict[str, dict[tuple[str, str], float]] = {}
        self.points: dict[str, str] = {}
        self.devices: set[str] = set()

    def add(self, case: Element) -> None:
        found: Mapping[str, str] = {
            p.attrib["name"]: p.attrib["value"] for p in case.iter("property")
        }
        function = case.attrib["classname"]
        side = "OpenCL" if "device" in found else "CPU"
        for column in COLUMNS:
            if column[0] in found and column[1] == side:
                worst = self.errors.setdefault(function, {})
                worst[column] = max(worst.get(column, 0), float(found[column[0]]))
                self.points[function] = found["points"]
        if "device" in found:
            self.devices.add(found["device"])

    def write(self, page: Path, command: str) -> None:
        names = ", ".join(f"`{name}`" for name in sorted(self.devices))
        device = f"The OpenCL device is {names}." if names else "OpenCL was left out."
        text = INTRODUCTION.format(command=command, machine=platform.machine(), device=device)
        text += table_line(["Function", "Points", *COLUMNS.values()])
        text += "|---" * (2 + len(COLUMNS)) + "|\n"
        for function in sorted(self.errors, key=str.lower):
            errors = (error_text(self.errors[function].get(column)) for column in COLUMNS)
            text += table_line([f"`{function}`", self.points[function], *errors])
        page.write_text(text, encoding="utf-8")
