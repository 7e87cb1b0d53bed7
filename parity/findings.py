"""The check: everything that is out of step between a tree and its manifest."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from parity.cpp.definition import Definition, Location
from parity.history import History, differences
from parity.manifest import MIRRORED, SHARED, SIDES
from parity.tree import Tree

SIDE_NAMES = {"cpu": "CPU", "opencl": "OpenCL"}


@dataclass
class Finding:
    name: str
    state: str
    summary: str
    where: Location
    places: dict[str, list[Definition]] = field(default_factory=dict)  # by side
    diffs: list[str] = field(default_factory=list)
    affected: list[str] = field(default_factory=list)
    remedies: list[tuple[str, str]] = field(default_factory=list)  # when, and the command
    fails: bool = True


def check(tree: Tree, history: History) -> list[Finding]:
    findings = [*_deferrals(tree)]
    for name, entry in tree.manifest.entries.items():
        findings += _pair(tree, history, name) if entry.kind == MIRRORED else _function(tree, name)
    findings += (_unlisted(tree, name) for name in tree.unlisted())
    return sorted(findings, key=lambda finding: not finding.fails)


def in_manifest(tree: Tree, name: str) -> Location:
    line = tree.manifest.entries[name].line if name in tree.manifest.entries else 1
    return Location(tree.manifest_path, line, line)


def places(tree: Tree, pair: str) -> dict[str, list[Definition]]:
    return {SIDE_NAMES[key]: side.roots for key, side in tree.pairs.sides(pair).items()}


def _pair(tree: Tree, history: History, name: str) -> Iterator[Finding]:
    state = tree.state(name)
    sides = tree.pairs.sides(name)
    if state == "missing":
        lost = ", ".join(
            f"{root} on the {SIDE_NAMES[key]} side" for key in SIDES for root in sides[key].missing
        )
        again = ("add", name, "--mirrored", "--cpu", "NAME", "--opencl", "NAME", "--why", "...")
        remedies = [
            ("If it was renamed", tree.command(*again)),
            ("If the pair is gone", tree.command("remove", name)),
        ]
        summary = f"its entry points at nothing: there is no {lost}"
        yield Finding(
            name, state, summary, in_manifest(tree, name), places(tree, name), [], [], remedies
        )
        return
    if state.endswith("-changed"):
        yield _changed(tree, history, name)
    if not is_gated(tree, name):
        gate = tree.manifest.setting("gates")[0]
        summary = f'its OpenCL side never asks {gate}("{name}"), so it would miss a deferral'
        yield Finding(
            name, "ungated", summary, sides["opencl"].roots[0].location, places(tree, name)
        )


def is_gated(tree: Tree, pair: str) -> bool:
    """Whether the OpenCL side passes the pair's name to a function that looks up deferrals."""
    gates = tree.manifest.setting("gates")
    side = tree.pairs.sides(pair)["opencl"]
    return not gates or any(
        f'"{pair}"' in d.source.tokens[i + 1 : d.source.after(i + 1)]
        for d in (*side.roots, *side.helpers)
        for i in range(d.start, d.stop)
        if d.source.tokens[i] in gates
    )


def _changed(tree: Tree, history: History, name: str) -> Finding:
    changed = tree.pairs.changed(name)
    sides = tree.pairs.sides(name)
    edits = [
        edit
        for key in changed
        if (old := history.reconciled(name, key))
        for edit in differences(old, sides[key])
    ]
    summary = "both sides changed"
    if len(changed) == 1:
        one, other = SIDES if changed == ["cpu"] else reversed(SIDES)
        summary = f"the {SIDE_NAMES[one]} side changed, and its {SIDE_NAMES[other]} twin did not"
    remedies = [("Once the two agree", tree.command("accept", name, "--why", "..."))]
    if "cpu" in changed:
        remedies.append(("To leave OpenCL for later", tree.command("defer", name, "--why", "...")))
    where = next((d for d, _ in edits if d), sides[changed[0]].roots[0]).location
    diffs = [diff for _, diff in edits]
    state = tree.state(name)
    return Finding(
        name, state, summary, where, places(tree, name), diffs, tree.affected(name), remedies
    )


def _function(tree: Tree, name: str) -> Iterator[Finding]:
    where = in_manifest(tree, name)
    if name not in tree.public.functions:
        summary = "its entry points at nothing: no public function has this name"
        remedies = [("If it is gone", tree.command("remove", name))]
        yield Finding(name, "missing", summary, where, remedies=remedies)
    elif (
        tree.manifest.entries[name].kind == SHARED
        and tree.public.binders
        and not tree.public.reaches_a_binder(name)
    ):
        summary = "it is listed as shared, but reaches no driver"
        remedies = [("If it has no twin", tree.command("add", name, "--host-only", "REASON"))]
        defined = {"Defined": tree.public.functions[name]}
        yield Finding(name, "unbound", summary, where, defined, remedies=remedies)


def _unlisted(tree: Tree, name: str) -> Finding:
    overloads = tree.public.functions[name]
    if any(map(tree.public.is_bound, overloads)):
        remedies = [("It is bound to a formula", tree.command("add", "--shared"))]
    else:
        pair = ("--mirrored", "--cpu", "NAME", "--opencl", "NAME", "--why", "...")
        remedies = [
            ("If it has no twin", tree.command("add", name, "--host-only", "REASON")),
            ("If it has one", tree.command("add", name, *pair)),
        ]
    summary = "this public function has no entry"
    return Finding(
        name, "unlisted", summary, overloads[0].location, {"Defined": overloads}, remedies=remedies
    )


def _deferrals(tree: Tree) -> Iterator[Finding]:
    path = tree.deferrals.path
    if tree.manifest.setting("gates") and not _is_included(tree, path):
        summary = "no source includes this file, so a build would miss every deferral"
        yield Finding(path, "ungated", summary, Location(path, 1, 1))
    for name, deferral in tree.deferrals.pairs.items():
        where = Location(path, deferral.line, deferral.line)
        if name not in tree.pairs.entries:
            summary = "it is deferred, but is no mirrored pair. Correct or delete this line"
            yield Finding(name, "missing", summary, where)
        elif missed := sorted(set(tree.pairs.dependents(name)) - set(deferral.dependents)):
            summary = f"its deferral leaves out pairs that are built on it: {', '.join(missed)}"
            remedies = [("To renew it", tree.command("defer", name, "--why", deferral.why))]
            yield Finding(name, "ungated", summary, where, remedies=remedies)
        else:
            remedies = [("Once the two agree", tree.command("accept", name, "--why", "..."))]
            summary = f"deferred: {deferral.why}"
            yield Finding(
                name,
                "deferred",
                summary,
                where,
                places(tree, name),
                [],
                tree.affected(name),
                remedies,
                fails=False,
            )


def _is_included(tree: Tree, path: str) -> bool:
    file_name = path.rpartition("/")[2]
    return any(
        words[0] == "include" and file_name in "".join(words)
        for source in {d.source for named in tree.index.by_name.values() for d in named}
        for words in source.directives.values()
    )
