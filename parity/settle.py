"""The two ways to settle a changed pair: accept it, or defer it."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import replace

from parity.deferrals import Deferral
from parity.errors import ParityError
from parity.findings import Finding, places
from parity.history import History, differences
from parity.render import counted, finding_markdown, labelled, plain
from parity.tree import Tree


def _require_whole(tree: Tree, names: Sequence[str]) -> None:
    for name in names:
        tree.manifest.pair(name)
        for key, side in tree.pairs.sides(name).items():
            if side.missing:
                raise ParityError(f"{name}: the {key} side has no {', '.join(side.missing)}.")


def record(tree: Tree, name: str, why: str) -> None:
    fields = tree.manifest.entries[name].fields
    fields["why"] = why
    for key, side in tree.pairs.sides(name).items():
        fields[f"{key}_fingerprint"] = side.fingerprint


def accept(tree: Tree, names: Sequence[str], why: str) -> int:
    _require_whole(tree, names)
    for name in names:
        record(tree, name, why)
    if not _cases_agree(tree, names):
        print("Not accepted: the parity cases did not pass. Nothing was recorded.", file=sys.stderr)
        return 1
    # The cases take a while. Keep what was written meanwhile, but record the code that they ran.
    latest = Tree(tree.files, tree.manifest_path)
    lifted = [latest.deferrals.pairs.pop(name) for name in names if name in latest.deferrals.pairs]
    latest.manifest.entries |= {name: tree.manifest.entries[name] for name in names}
    latest.save_manifest()
    if lifted:
        latest.save_deferrals()
    written = [tree.manifest_path, *([tree.deferrals.path] if lifted else [])]
    print(f"Accepted {', '.join(names)}. Commit {' and '.join(written)} with the change.")
    return 0


def _cases_agree(tree: Tree, names: Sequence[str]) -> bool:
    command = tree.manifest.setting("test_command")
    if not command:
        print("The manifest has no test_command, so no parity cases were run.")
        return True
    print(f"Running {shlex.join([*command, *names])}", flush=True)
    return subprocess.call([*command, *names], cwd=tree.root) == 0


def defer(tree: Tree, names: Sequence[str], why: str) -> int:
    _require_whole(tree, names)
    for name in names:
        dependents = tree.pairs.dependents(name)
        for pair in (name, *dependents):
            if not tree.pairs.is_gated(pair):
                raise ParityError(
                    f'Not deferred: the OpenCL side of {pair} never looks up "{pair}", '
                    "so the device would go on running it."
                )
        tree.deferrals.pairs[name] = Deferral(why, dependents)
    tree.save_deferrals()
    print(f"Deferred {', '.join(names)}. Commit {tree.deferrals.path} with the change.")
    affected = sorted({function for name in names for function in tree.affected(name)})
    if tree.manifest.setting("gates"):
        print("Until it is accepted, a call on the device that needs it runs the CPU code.")
        print(
            f"That holds for users' own expressions, and for {counted(len(affected), 'function')}:"
        )
    else:
        print("The manifest has no gates, so this is a record only: the device runs the old code.")
    print(labelled("Affects", affected))
    history = History(tree)
    for name in names:
        print(f"\nThe text of a follow-up issue:\n\n{_issue(tree, history, name, why)}")
    return 0


def _issue(tree: Tree, history: History, name: str, why: str) -> str:
    side = tree.pairs.sides(name)["cpu"]
    finding = Finding(name, "deferred", why, side.roots[0].location, places(tree, name))
    old = history.reconciled(name, "cpu")
    finding = replace(
        finding,
        diffs=[diff for _, diff in differences(old, side)] if old else [],
        affected=tree.affected(name),
        remedies=[("Port the change, then", tree.command("accept", name, "--why", "..."))],
    )
    title = f"# Bring the OpenCL side of {plain(name)} up to date"
    return f"{title}\n\nIt is deferred: {plain(why)}\n\n{finding_markdown(finding)}"
