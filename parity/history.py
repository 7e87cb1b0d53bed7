"""What changed in a pair since it was reconciled, as far as git has it."""

from difflib import unified_diff
from functools import cached_property

from parity import git
from parity.cpp.definition import Definition
from parity.pairs import Side
from parity.tree import Tree


class History:
    def __init__(self, tree: Tree, base: str | None = None) -> None:
        self.tree = tree
        self.base = base
        self._trees: dict[str, Tree] = {}

    @cached_property
    def _blame(self) -> dict[int, str]:
        return git.blame(self.tree.root, self.tree.manifest_path)

    @cached_property
    def _head(self) -> str:
        return git.commit(self.tree.root, "HEAD")

    def side_at(self, revision: str, pair: str, side: str) -> Side:
        if revision not in self._trees:
            files = git.Revision(self.tree.root, revision)
            self._trees[revision] = Tree(files, self.tree.manifest_path, self.tree.manifest)
        return self._trees[revision].pairs.sides(pair)[side]

    def reconciled(self, pair: str, side: str) -> Side | None:
        """The side as it was in a commit where it had the recorded fingerprint."""
        entry = self.tree.manifest.entries[pair]
        written = self._blame.get(entry.field_lines.get(f"{side}_fingerprint", 0))
        for revision in filter(None, [self.base, self._head, written]):
            old = self.side_at(revision, pair, side)
            if old.fingerprint == entry.fingerprint(side):
                return old
        return None


def differences(old: Side, new: Side) -> list[tuple[Definition | None, str]]:
    """A diff for each name whose tokens changed, with the definition as it is now."""
    before, now = ({d.digest: d for d in (*side.roots, *side.helpers)} for side in (old, new))
    gone = sorted((d for key, d in before.items() if key not in now), key=lambda d: d.location)
    added = sorted((d for key, d in now.items() if key not in before), key=lambda d: d.location)
    found: list[tuple[Definition | None, str]] = []
    for d in added:
        was = next((other for other in gone if other.name == d.name), None)
        if was:
            gone.remove(was)
            lines = list(unified_diff(was.text, d.text, n=2, lineterm=""))[3:]
            body = ["..." if line.startswith("@@") else line for line in lines]
            found.append((d, "\n".join([f"@@ {d} ({d.location})", *body])))
        else:
            found.append((d, f"@@ {d} ({d.location}) now counts as part of this side"))
    return found + [(None, f"@@ {d} no longer counts as part of this side") for d in gone]
