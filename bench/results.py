"""Timings of Gemel beside Stan Math: their ratios, their file, and the change between two runs."""

import argparse
import json
import math
import platform
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import geometric_mean

from tools.files import replace
from tools.setup import ROOT

FORMAT = 1


class ResultsError(Exception):
    """A file does not hold results that this version reads."""


def spread(times: list[float]) -> float:
    """The log of the upper quartile over the best. One round says nothing about noise."""
    if len(times) < 2:
        return math.inf
    return math.log(sorted(times)[math.ceil(0.75 * (len(times) - 1))] / min(times))


@dataclass(frozen=True)
class Timing:
    """One case's seconds, or bytes, in each round. Geometric means are taken within a group."""

    group: str
    name: str
    gemel: list[float]
    peer: list[float]
    rival: list[float] = field(default_factory=list)

    @property
    def speedup(self) -> float:
        return min(self.peer) / min(self.gemel)

    @property
    def rival_speedup(self) -> float:
        return min(self.peer) / min(self.rival)

    @property
    def noise(self) -> float:
        """How far the log of the speed-up could be from that of another run."""
        return spread(self.gemel) + spread(self.peer)


def save(timings: list[Timing], path: Path) -> None:
    content = {
        "format": FORMAT,
        "machine": platform.machine(),
        "timings": [asdict(timing) for timing in timings],
    }
    replace(path, f"{json.dumps(content, indent=1)}\n".encode())


def load(path: Path) -> list[Timing]:
    try:
        content = json.loads(path.read_text(encoding="utf-8-sig"))
        if content["format"] != FORMAT:
            raise ResultsError(f"{path} has format {content['format']}, but this reads {FORMAT}")
        timings = [Timing(**entry) for entry in content["timings"]]
        if not all(min(min(t.gemel), min(t.peer), *t.rival) > 0 for t in timings):
            raise ValueError("a time is not positive")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise ResultsError(f"Cannot read results from {path}: {error}") from error
    return timings


def by_group(timings: list[Timing]) -> dict[str, list[Timing]]:
    groups = defaultdict(list)
    for timing in timings:
        groups[timing.group].append(timing)
    return groups


def describe(timing: Timing) -> str:
    times = f"{min(timing.gemel) * 1e6:12.3f} {min(timing.peer) * 1e6:12.3f} µs"
    return f"{timing.name:44} {times} {timing.speedup:7.2f}x"


def summary(timings: list[Timing]) -> list[str]:
    lines = []
    for group, members in by_group(timings).items():
        typical = geometric_mean(timing.speedup for timing in members)
        least = min(members, key=lambda timing: timing.speedup)
        lines.append(
            f"{group}: geometric mean {typical:.2f}x of {len(members)}, "
            f"least {least.speedup:.2f}x ({least.name})"
        )
        if rivals := [timing.rival_speedup for timing in members if timing.rival]:
            lines.append(
                f"  the rival: geometric mean {geometric_mean(rivals):.2f}x of {len(rivals)}"
            )
    return lines


def comparison(current: list[Timing], previous: list[Timing]) -> list[str]:
    """Compares speed-ups, which unlike times do not follow the machine's load."""

    def line(name: str, now: float, before: float, noise: float) -> str:
        change = now / before
        mark = "" if abs(math.log(change)) <= noise else " faster" if change > 1 else " SLOWER"
        return f"{name:44} {now:8.2f}x {before:8.2f}x {change:6.2f}{mark}"

    earlier = {(timing.group, timing.name): timing for timing in previous}
    lines = [f"{'speed-up':44} {'current':>9} {'previous':>9} {'ratio':>6}"]
    for group, members in by_group(current).items():
        pairs = [(t, earlier[group, t.name]) for t in members if (group, t.name) in earlier]
        noises = [now.noise + before.noise for now, before in pairs]
        for (now, before), noise in zip(pairs, noises, strict=True):
            lines.append(line(now.name, now.speedup, before.speedup, noise))
        if pairs:
            means = [geometric_mean(pair[side].speedup for pair in pairs) for side in (0, 1)]
            name = f"{group}: geometric mean"
            lines.append(line(name, means[0], means[1], math.hypot(*noises) / len(pairs)))
    return lines if len(lines) > 1 else ["The two runs have no case in common."]


def add_arguments(parser: argparse.ArgumentParser, name: str) -> None:
    """The options that every benchmark has."""
    add = parser.add_argument
    add("--save", type=Path, default=ROOT / f"build/bench/{name}.json", metavar="FILE")
    add("--previous", type=Path, metavar="FILE", help="results to compare with")
    add("--work", type=Path, default=ROOT / "build/bench", help="where builds are kept")
    add("-j", type=int, default=1, metavar="N", help="files to compile at once, before any timing")


def conclude(timings: list[Timing], path: Path, previous: list[Timing] | None) -> None:
    """A run that timed nothing leaves the file of the last one."""
    if timings:
        save(timings, path)
        changes = [] if previous is None else comparison(timings, previous)
        print("\n".join([*summary(timings), *changes, f"Saved in {path}"]))
