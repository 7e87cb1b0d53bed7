"""The check: everything that is out of step between a tree and its manifest."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from parity.cpp.definition import Definition, Location
from parity.history import History, differences
from parity.manifest import MIRRORED, SHARED, SIDES
from parity.tree import Tree

SIDE_NAMES = {"cpu": "CPU", "opencl": "OpenCL"}
PAIR_OPTIONS = ("--mirrored", "--cpu", "NAME", "--opencl", "NAME", "--why", "...")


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
    changes: dict[str, str] = field(default_factory=dict)  # as Pairs.changed gives them
    fails: bool = True


def check(tree: Tree, history: History) -> list[Finding]:
    findings = [*_deferrals(tree)]
    for name, entry in tree.manifest.entries.items():
        findings += _pair(tree, history, name) if entry.kind == MIRRORED else _function(tree, name)
    findings += _unlisted(tree)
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
        remedies = [
            ("If it was renamed", tree.command("add", name, *PAIR_OPTIONS)),
            ("If the pair is gone", tree.command("remove", name)),
        ]
        summary = f"its entry points at nothing: there is no {lost}"
        yield Finding(
            name, state, summary, in_manifest(tree, name), places(tree, name), [], [], remedies
        )
        return
    if state.endswith("-changed"):
        yield _changed(tree, history, name)
    if not tree.pairs.is_gated(name):
        gate = tree.manifest.setting("gates")[0]
        summary = f'its OpenCL side never asks {gate}("{name}"), so it would miss a deferral'
        yield Finding(
            name, "ungated", summary, sides["opencl"].roots[0].location, places(tree, name)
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
    one, other = SIDES if "cpu" in changed else reversed(SIDES)
    cause = {
        key: f"{'a helper of ' if what == 'helpers' else ''}the {SIDE_NAMES[key]} side"
        for key, what in changed.items()
    }
    then = f"so did {cause[other]}" if other in cause else f"its {SIDE_NAMES[other]} twin did not"
    summary = f"{cause[one]} changed, and {then}"
    remedies = [("Once the two agree", tree.command("accept", name, "--why", "..."))]
    if "cpu" in changed:
        remedies.append(("To leave OpenCL for later", tree.command("defer", name, "--why", "...")))
    where = next((d for d, _ in edits if d), sides[one].roots[0]).location
    diffs = [diff for _, diff in edits]
    finding = Finding(name, tree.state(name), summary, where, places(tree, name), diffs)
    return replace(finding, affected=tree.affected(name), remedies=remedies, changes=changed)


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


def _unlisted(tree: Tree) -> Iterator[Finding]:
    """Those of one file share a remedy."""
    functions = tree.public.functions
    groups = defaultdict(list)
    for name in tree.unlisted():
        is_bound = any(map(tree.public.is_bound, functions[name]))
        groups[is_bound, functions[name][0].source.path].append(name)
    for (is_bound, _), names in sorted(groups.items()):
        remedies = [("Bound to a formula", tree.command("add", "--shared"))]
        if not is_bound:
            one = names[0] if len(names) == 1 else "NAME"
            remedies = [
                ("With no twin", tree.command("add", *names, "--host-only", "REASON")),
                ("With a twin", tree.command("add", one, *PAIR_OPTIONS)),
            ]
        for name in names:
            summary = "public, but not in the manifest"
            where, defined = functions[name][0].location, {"Defined": functions[name]}
            yield Finding(name, "unlisted", summary, where, defined, remedies=remedies)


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
