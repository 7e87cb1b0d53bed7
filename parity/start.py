"""Starts a manifest for another C++ tree, by pairing the functions that share a name."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from parity.errors import ParityError
from parity.files import Folder, matches
from parity.manifest import FORMAT, HOST_ONLY, MIRRORED, SIDES, Entry, parse_manifest
from parity.render import counted
from parity.settle import record
from parity.tree import Tree

PRIVATE_NAMESPACES = frozenset(["detail", "details", "internal", "impl", "std"])


def start(root: Path, manifest_path: str, given: Mapping[str, Sequence[str]]) -> int:
    """`given` holds the manifest's settings."""
    if (root / manifest_path).exists():
        raise ParityError(f"{root / manifest_path} exists already. Delete it to start again.")
    settings = {"format": [str(FORMAT)], **given, "public_paths": given["cpu_paths"]}
    tree = _tree(root, manifest_path, settings)
    found = {side: _functions(tree, side) for side in SIDES}
    for side in SIDES:
        if not found[side]:
            patterns = shlex.join(given[f"{side}_paths"])
            raise ParityError(f"No {side} function is defined in {patterns} under {root}.")
    if not given["public_namespaces"]:
        scopes = {name.rpartition("::")[0] or "::" for ns in found["cpu"].values() for name in ns}
        settings["public_namespaces"] = sorted(scopes)
    tree = _tree(root, manifest_path, settings)
    paired = sorted(found["cpu"].keys() & found["opencl"].keys())
    for name in paired:
        fields = {side: " ".join(sorted(found[side][name])) for side in SIDES}
        tree.manifest.entries[name] = Entry(name, MIRRORED, fields=fields)
    for name in paired:
        record(tree, name, "paired by name")
    alone = tree.unlisted()
    for name in alone:
        tree.manifest.entries[name] = Entry(name, HOST_ONLY, "no OpenCL function has this name")
    tree.save_manifest()
    print(f"Wrote {root / manifest_path}: {counted(len(paired), 'pair')}, {len(alone)} host-only.")
    print(f"Guard it with: {tree.command('check')}")
    return 0


def _tree(root: Path, manifest_path: str, settings: Mapping[str, Sequence[str]]) -> Tree:
    text = "".join(f"{key} = {shlex.join(words)}\n" for key, words in settings.items() if words)
    return Tree(Folder(root), manifest_path, parse_manifest("the options", text.encode()))


def _functions(tree: Tree, side: str) -> dict[str, set[str]]:
    """The qualified names on one side for each plain name."""
    found: dict[str, set[str]] = {}
    paths = tree.manifest.setting(f"{side}_paths")
    for name, overloads in tree.index.functions.items():
        for d in overloads:
            is_here = matches(d.source.path, paths) and (d in tree.pairs.on_device) == (
                side != "cpu"
            )
            if is_here and PRIVATE_NAMESPACES.isdisjoint(d.name[:-1]):
                found.setdefault(name, set()).add(str(d))
    return found
