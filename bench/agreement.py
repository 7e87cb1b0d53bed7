"""Whether a Stan program gives the same numbers on Gemel as on Stan Math."""

import math
from dataclasses import dataclass, field

from bench.builds import GEMEL, PEER, Build, BuildError, Point

TOLERANCES = {"log_density": 1e-9, "gradient": 1e-7, "constrained": 1e-9}


@dataclass(frozen=True)
class Agreement:
    problem: str = ""
    errors: dict[str, float] = field(default_factory=dict)

    def __str__(self) -> str:
        if self.problem:
            return f"FAILS  {self.problem}"
        return f"agrees {self.errors['log_density']:7.0e} {self.errors['gradient']:7.0e}"


def difference(ours: float, theirs: float) -> float:
    """Relative, or absolute below 1."""
    if ours == theirs or (math.isnan(ours) and math.isnan(theirs)):
        return 0
    error = abs(ours - theirs) / max(1, abs(theirs))
    return math.inf if math.isnan(error) else error


def worst_difference(ours: list[Point], theirs: list[Point], name: str) -> float:
    worst = 0.0
    for our_point, their_point in zip(ours, theirs, strict=True):
        a, b = our_point.get(name, []), their_point.get(name, [])
        worst = max([worst, *map(difference, a, b)]) if len(a) == len(b) else math.inf
    return worst


def check_agreement(builds: list[Build], least_tolerance: float = 0) -> Agreement:
    """Makes and runs the builds of one program."""
    values = {}
    for build in builds:
        try:
            build.make()
            values[build.library, build.level] = build.values()
        except BuildError as error:
            build.executable.with_suffix(".log").write_text(str(error))
            lines = str(error).splitlines()
            cause = next((line for line in lines if "error" in line), lines[-1])
            return Agreement(f"{build.library} --{build.level}: {cause.split('error: ')[-1][:200]}")
    # Stan Math's first level is the reference for all: at --O1 its copies of a matrix can alias.
    reference = values[PEER, builds[0].level]
    if not any(reference):
        return Agreement("Stan Math rejects every test point")
    ours = [values[GEMEL, build.level] for build in builds if build.library == GEMEL]
    errors = {
        name: max(worst_difference(points, reference, name) for points in ours)
        for name in TOLERANCES
    }
    problems = [
        f"{name} differs by {error:.1e}"
        for name, error in errors.items()
        if error > max(TOLERANCES[name], least_tolerance)
    ]
    return Agreement(", ".join(problems), errors)
