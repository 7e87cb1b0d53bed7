"""Reads the CSV that CmdStan writes."""

import csv


def columns(text: str) -> dict[str, list[float]]:
    header, *rows = csv.reader(line for line in text.splitlines() if line and line[0] != "#")
    return {name: [float(row[i]) for row in rows] for i, name in enumerate(header)}


def setting(text: str, name: str) -> str | None:
    """The value of a `# name = value` comment."""
    prefix = f"# {name} = "
    return next(
        (line[len(prefix) :] for line in text.splitlines() if line.startswith(prefix)), None
    )
