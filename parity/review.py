"""What a branch does to the manifest, for whoever reviews it."""

from parity import git
from parity.errors import ParityError
from parity.findings import SIDE_NAMES, Finding, in_manifest, places
from parity.history import History, differences
from parity.manifest import HOST_ONLY, SIDES, Manifest, parse_manifest
from parity.tree import Tree


def fork_point(tree: Tree, revision: str) -> str:
    commit = git.commit(tree.root, revision)
    if not commit:
        raise ParityError(f"git has no revision {revision!r} in {tree.root}. Is it fetched?")
    return git.answer(tree.root, "merge-base", commit, "HEAD") or commit


def notes_since(tree: Tree, history: History, base: str) -> list[Finding]:
    """Pairs that were accepted, and twins that were dropped. Neither fails the check."""
    data = git.Revision(tree.root, base).read(tree.manifest_path)
    before = parse_manifest(f"{base[:10]}:{tree.manifest_path}", data) if data else Manifest()
    notes = []
    for name, old in before.entries.items():
        new = tree.manifest.entries.get(name)
        where = in_manifest(tree, name)
        if name in tree.pairs.entries and new and old.kind == new.kind:
            sides = [side for side in SIDES if old.fingerprint(side) != new.fingerprint(side)]
            if not sides:
                continue
            diffs = [
                diff
                for side in sides
                for _, diff in differences(
                    history.side_at(base, name, side), tree.pairs.sides(name)[side]
                )
            ]
            which = "both sides" if len(sides) == 2 else f"the {SIDE_NAMES[sides[0]]} side alone"
            why = new.fields.get("why", "")
            why = "no new reason is given" if why == old.fields.get("why", "") else why
            summary = f"accepted after a change to {which}: {why}"
            notes.append(
                Finding(name, "accepted", summary, where, places(tree, name), diffs, fails=False)
            )
        elif old.kind != HOST_ONLY and (not new or new.kind != old.kind):
            now = f"is now {new.kind}" if new else "has left the manifest"
            notes.append(
                Finding(name, "relisted", f"it was {old.kind}, and {now}", where, fails=False)
            )
    return notes
