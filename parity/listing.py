"""The manifest with each entry's state and places, as data."""

from collections.abc import Iterable
from typing import Any

from parity.cpp.definition import Definition
from parity.manifest import MIRRORED, SHARED
from parity.tree import Tree


def locations(definitions: Iterable[Definition]) -> list[dict[str, Any]]:
    return [location._asdict() for location in dict.fromkeys(d.location for d in definitions)]


def in_order(definitions: Iterable[Definition]) -> list[Definition]:
    return sorted(definitions, key=lambda d: d.location)


def describe(tree: Tree, name: str) -> dict[str, Any]:
    overloads = tree.public.functions.get(name, [])
    row: dict[str, Any] = {"name": name, "kind": "unlisted", "state": "unlisted", "why": ""}
    row |= {"cpu": locations(overloads), "opencl": []}
    entry = tree.manifest.entries.get(name)
    if entry:
        row |= {"kind": entry.kind, "state": tree.state(name), "why": entry.reason}
    if entry and entry.kind == SHARED and overloads:
        formulas = in_order(tree.public.formulas(name))
        bound = [d for d in overloads if tree.public.is_bound(d)] or overloads
        row["cpu"] = locations(formulas + overloads)
        row["opencl"] = locations(formulas + bound)
    if entry and entry.kind == MIRRORED:
        for key, side in tree.pairs.sides(name).items():
            row[key] = locations(side.roots)
            row[f"{key}_helpers"] = locations(in_order(side.helpers))
            row[f"{key}_fingerprint"] = side.fingerprint
        row["why"] = entry.reason or entry.fields.get("why", "")
        row["affects"] = tree.affected(name)
    row["relies_on"] = [p for p in tree.pairs.entries if p != name and name in tree.affected(p)]
    if row["state"] == "deferred":
        causes = [tree.deferrals.cause(pair) for pair in (name, *row["relies_on"])]
        row["deferred"] = {pair: tree.deferrals.pairs[pair].why for pair in causes if pair}
    return row


def listing(tree: Tree) -> list[dict[str, Any]]:
    return [describe(tree, name) for name in sorted([*tree.manifest.entries, *tree.unlisted()])]
