"""Prints doc/functions.md."""

import textwrap
from collections import defaultdict
from collections.abc import Sequence

from parity.report.manifest import Entry, entries
from parity.report.stanc_names import cpp_name, stanc_names

PAGE = """# Function index

The names in `stan::math`. `./parityCheck.py show NAME` says where each is defined, and the
[Stan Functions Reference](https://mc-stan.org/docs/functions-reference/) what it computes.
`python3 -m parity.report.function_index >doc/functions.md` writes this page from the manifest.

## Shared

One formula runs on the CPU and on OpenCL.

{shared}

## Mirrored

Each has an OpenCL [twin](twins.md).

{mirrored}

## Host-only

| Reason | Names |
|---|---|
"""


def listing(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(names, key=str.lower))


def page(listed: Sequence[Entry]) -> str:
    # The other mirrored entries are drivers and primitives, which users do not call.
    in_language = set(map(cpp_name, stanc_names()))
    shared = [entry.name for entry in listed if entry.kind == "shared"]
    mirrored = [e.name for e in listed if e.kind == "mirrored" and e.name in in_language]
    by_reason = defaultdict(list)
    for entry in listed:
        if entry.kind == "host-only":
            by_reason[entry.reason[0].upper() + entry.reason[1:]].append(entry.name)
    text = PAGE.format(
        shared=textwrap.fill(listing(shared), 120), mirrored=textwrap.fill(listing(mirrored), 120)
    )
    return text + "".join(f"| {why} | {listing(by_reason[why])} |\n" for why in sorted(by_reason))


if __name__ == "__main__":
    print(page(entries([])), end="")
