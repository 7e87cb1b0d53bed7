"""Adds entries to the manifest, and removes them."""

from collections.abc import Sequence

from parity.errors import ParityError, suggestion
from parity.manifest import HOST_ONLY, MIRRORED, SHARED, Entry
from parity.render import labelled
from parity.settle import accept
from parity.tree import Tree

PARTLY_SHARED = "an overload that is not bound to the formula may run on the host only"


def _put(tree: Tree, entry: Entry) -> None:
    if old := tree.manifest.entries.get(entry.name):
        if old.kind == MIRRORED and entry.kind != MIRRORED:
            remove = tree.command("remove", entry.name)
            raise ParityError(f"{entry.name} is a mirrored pair. To drop its twin, run {remove}")
        entry.comments = old.comments
    tree.manifest.entries[entry.name] = entry


def _require_public(tree: Tree, names: Sequence[str]) -> None:
    for name in names:
        if name not in tree.public.functions:
            hint = suggestion(name, tree.public.functions)
            raise ParityError(f"No public function is called {name}.{hint}")


def _save(tree: Tree, label: str, names: Sequence[str]) -> int:
    tree.save_manifest()
    print(labelled(label, names) if names else "No unlisted function is bound to a formula.")
    return 0


def add_host_only(tree: Tree, names: Sequence[str], reason: str) -> int:
    _require_public(tree, names)
    for name in names:
        _put(tree, Entry(name, HOST_ONLY, reason))
    return _save(tree, "Host-only", names)


def add_shared(tree: Tree, names: Sequence[str], note: str) -> int:
    """With no names, enters every unlisted function that is bound to a formula."""
    public = tree.public
    _require_public(tree, names)
    names = names or [n for n in tree.unlisted() if any(map(public.is_bound, public.functions[n]))]
    for name in names:
        if public.binders and not public.reaches_a_binder(name):
            raise ParityError(f"{name} reaches no driver, so it cannot be shared.")
        is_mixed = len(set(map(public.is_bound, public.functions[name]))) == 2
        _put(tree, Entry(name, SHARED, note or (PARTLY_SHARED if is_mixed else "")))
    return _save(tree, "Shared", names)


def add_mirrored(tree: Tree, name: str, cpu: Sequence[str], opencl: Sequence[str], why: str) -> int:
    if (
        not all(part.isidentifier() for part in name.split("."))
        and name not in tree.public.functions
    ):
        raise ParityError(f"{name!r} cannot name a pair. Use letters, digits, _ and dots.")
    _put(tree, Entry(name, MIRRORED, fields={"cpu": " ".join(cpu), "opencl": " ".join(opencl)}))
    return accept(tree, [name], why)


def remove(tree: Tree, names: Sequence[str]) -> int:
    for name in dict.fromkeys(names):
        tree.manifest.entry(name)
        if name in tree.deferrals.pairs and tree.state(name) != "missing":
            raise ParityError(f"{name} is deferred. Accept it, or delete its OpenCL side, first.")
        del tree.manifest.entries[name]
    if [tree.deferrals.pairs.pop(name) for name in names if name in tree.deferrals.pairs]:
        tree.save_deferrals()
    return _save(tree, "Removed", names)
