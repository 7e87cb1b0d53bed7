"""Writes a table of seeded points for one family: sweep.py FAMILY SEED COUNT FILE."""

import importlib
import sys
from pathlib import Path
from random import Random

from oracle.reference import REFERENCES, row


def main() -> None:
    family, seed, count, target = sys.argv[1:]
    importlib.import_module(f"oracle.families.{family}")
    lines = []
    for ref in REFERENCES:
        random = Random(f"{seed} {ref.name}")
        points = [*ref.points, *(ref.domain(random) for _ in range(int(count)))]
        lines += [row(ref, point) + "\n" for point in points]
    partial = Path(target + ".partial")
    partial.write_text("".join(lines))
    partial.replace(target)


if __name__ == "__main__":
    main()
