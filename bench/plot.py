"""Draws one group of a results file: each case's speed-up over Stan Math, from least to most."""

import argparse
import math
import sys
from html import escape
from pathlib import Path

from bench import results

WIDTH, HEIGHT, MARGIN = 760, 340, 44
COLOURS = {"Gemel": "#1f5fa8", "stanli": "#d9822b"}


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#333") -> str:
    place = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{colour}">{escape(words)}</text>'


def picture(title: str, timings: list[results.Timing]) -> str:
    timings = sorted(timings, key=lambda timing: timing.speedup)
    dots = [(i, t.name, "Gemel", t.speedup) for i, t in enumerate(timings)]
    dots += [(i, t.name, "stanli", t.rival_speedup) for i, t in enumerate(timings) if t.rival]
    powers = [0, *(math.log2(speedup) for *_, speedup in dots)]
    low, high = math.floor(min(powers)), math.floor(max(powers)) + 1

    def height(power: float) -> float:
        return HEIGHT - MARGIN - (power - low) / (high - low) * (HEIGHT - 2 * MARGIN)

    parts = [f'<rect width="{WIDTH}" height="{HEIGHT}" fill="white"/>', text(MARGIN, 24, title)]
    for power in range(low, high + 1):
        colour = "#333" if power == 0 else "#ddd"
        parts.append(f'<path d="M{MARGIN} {height(power):.0f}H{WIDTH - 12}" stroke="{colour}"/>')
        label = f"{2**power}x" if power >= 0 else f"1/{2**-power}"
        parts.append(text(MARGIN - 6, height(power) + 4, label, "end"))
    for i, name, library, speedup in reversed(dots):
        x = MARGIN + (i + 0.5) / len(timings) * (WIDTH - MARGIN - 12)
        parts.append(
            f'<circle cx="{x:.0f}" cy="{height(math.log2(speedup)):.0f}" r="2.5" '
            f'fill="{COLOURS[library]}"><title>{escape(name)}</title></circle>'
        )
    for i, library in enumerate(sorted({library for _, _, library, _ in dots})):
        parts.append(text(WIDTH - 130 + 64 * i, 24, f"● {library}", colour=COLOURS[library]))
    parts.append(text(WIDTH / 2, HEIGHT - 16, "Cases, in order of Gemel's speed-up", "middle"))
    head = f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {head}>', *parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m bench.plot", description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("svg", type=Path)
    parser.add_argument("--group", default="gradient")
    args = parser.parse_args()
    groups = results.by_group(results.load(args.results))
    if args.group not in groups:
        sys.exit(f"{args.results} has only: {', '.join(groups)}")
    drawn = picture(f"Speed-up over Stan Math: {args.group}", groups[args.group])
    args.svg.write_text(drawn, encoding="utf-8")


if __name__ == "__main__":
    try:
        main()
    except (OSError, results.ResultsError) as failure:
        sys.exit(str(failure))
