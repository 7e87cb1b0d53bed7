"""The commands that only look: check, list and show."""

import json
import os
import sys
from pathlib import Path

from parity import render
from parity.findings import SIDE_NAMES, check
from parity.history import History
from parity.listing import describe, in_order, listing
from parity.manifest import MIRRORED
from parity.review import fork_point, notes_since
from parity.tree import Tree

FORMATS = {"github": render.as_annotations, "markdown": render.as_markdown, "json": render.as_json}


def run_check(tree: Tree, revision: str | None, form: str, summary: Path | None) -> int:
    base = None if revision is None else fork_point(tree, revision)
    history = History(tree, base)
    findings = check(tree, history) + (notes_since(tree, history, base) if base else [])
    if form in FORMATS:
        print(FORMATS[form](findings, tree.manifest))
    else:
        colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        print(render.as_text(findings, tree.manifest, colour))
    if summary:
        with summary.open("a", encoding="utf-8") as stream:
            print(render.as_markdown(findings, tree.manifest), file=stream)
    return int(any(finding.fails for finding in findings))


def run_list(tree: Tree, as_json: bool) -> int:
    rows = listing(tree)
    if as_json:
        print(json.dumps(rows, indent=1))
        return 0
    width = max((len(row["name"]) for row in rows), default=0)
    for row in rows:
        print(f"{row['name']:{width}}  {row['kind']:9}  {row['state']:14}  {row['why']}".rstrip())
    return 0


def run_show(tree: Tree, name: str) -> int:
    if name not in tree.public.functions:
        tree.manifest.entry(name)
    row = describe(tree, name)
    print(f"{name}: {row['kind']}, {row['state']}" + (row["why"] and f" ({row['why']})"))
    for pair, why in row.get("deferred", {}).items():
        print(f"  {pair} is deferred: {why}")
    if row["kind"] == MIRRORED:
        for key, side in tree.pairs.sides(name).items():
            print(f"  {SIDE_NAMES[key]} side, fingerprint {side.fingerprint}")
            for d in [*side.roots, *in_order(side.helpers)]:
                print(f"    {d.location}  {d}{'' if d in side.roots else ' (helper)'}")
    else:
        for place in row["cpu"]:
            sides = "Both" if place in row["opencl"] else "CPU"
            print(f"  {sides:8} {place['file']}:{place['first_line']}")
    for label, key in (("Needs", "relies_on"), ("Affects", "affects")):
        if row.get(key):
            print(render.labelled(label, row[key]))
    return 0
