"""What each side of a mirrored pair consists of, and its fingerprint."""

import hashlib
from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import cached_property

from parity.cpp.definition import Definition
from parity.cpp.index import Index
from parity.cpp.lexer import is_string
from parity.files import matches
from parity.manifest import MIRRORED, SIDES, Entry, Manifest


@dataclass
class Side:
    roots: list[Definition]  # what the manifest names
    missing: list[str]  # the names that point at nothing
    helpers: Set[Definition] = frozenset()  # what the roots use, and the other side does not

    @cached_property
    def fingerprint(self) -> str:
        """In two parts, so that we can say which of them changed even without git."""
        return f"{_digest(self.roots)}.{_digest(self.helpers)}"


def _digest(definitions: Iterable[Definition]) -> str:
    digests = sorted({d.digest for d in definitions})
    return hashlib.sha256("".join(digests).encode()).hexdigest()[:12]


class Pairs:
    def __init__(self, manifest: Manifest, index: Index) -> None:
        self.index = index
        self.entries = {name: e for name, e in manifest.entries.items() if e.kind == MIRRORED}
        everything = [d for named in index.by_name.values() for d in named]
        paths = {d.source.path for d in everything}
        opencl_files = {path for path in paths if matches(path, manifest.setting("opencl_paths"))}
        self.on_device = {d for d in everything if d.source.path in opencl_files}
        self.owner = {
            root: entry.name
            for entry in self.entries.values()
            for side in SIDES
            for root in self._named(entry, side).roots
        }
        self.plumbing = {d for name in manifest.setting("plumbing") for d in index.named(name)}
        self.gates = manifest.setting("gates")
        self._sides: dict[str, dict[str, Side]] = {}

    def _named(self, entry: Entry, side: str) -> Side:
        named = Side([], [])
        for name in entry.roots(side):
            found = [d for d in self.index.named(name) if (d in self.on_device) == (side != "cpu")]
            named.roots += found
            named.missing += [] if found else [name]
        return named

    def reach(self, name: str, side: str) -> set[Definition]:
        """A side's own code. It ends at any pair, since that one has a fingerprint of its own."""
        return self.index.reach(
            self._named(self.entries[name], side).roots,
            lambda d: (
                d not in self.owner
                and d not in self.plumbing
                and (side != "cpu" or d not in self.on_device)
            ),
        )

    def sides(self, name: str) -> dict[str, Side]:
        """Code that both sides use is in neither, because a patch to it reaches both."""
        if name not in self._sides:
            reached = {side: self.reach(name, side) for side in SIDES}
            common = reached["cpu"] & reached["opencl"]
            sides = self._sides[name] = {s: self._named(self.entries[name], s) for s in SIDES}
            for key, side in sides.items():
                side.helpers = reached[key] - common - set(side.roots)
        return self._sides[name]

    def changed(self, name: str) -> dict[str, str]:
        """For each side that changed: "definition", or "helpers" if only they did."""
        changes = {}
        for key, side in self.sides(name).items():
            recorded = self.entries[name].fingerprint(key)
            if side.fingerprint != recorded:
                same_roots = recorded.startswith(_digest(side.roots))
                changes[key] = "helpers" if same_roots else "definition"
        return changes

    def asks_about(self, name: str) -> set[str]:
        """The strings that its OpenCL side passes to a function that looks up deferrals."""
        side = self.sides(name)["opencl"]
        asked: set[str] = set()
        for d in (*side.roots, *side.helpers):
            source = d.source
            for i in (i + 1 for i in range(d.start, d.stop) if source.tokens[i] in self.gates):
                call = source.after_angles(i) if source.at(i) == "<" else i
                asked |= {t[1:-1] for t in source.tokens[call : source.after(call)] if is_string(t)}
        return asked

    def is_gated(self, name: str) -> bool:
        return not self.gates or name in self.asks_about(name)

    @cached_property
    def _built_on(self) -> dict[str, set[str]]:
        return {
            name: self.asks_about(name)
            | {
                self.owner[used]
                for part in self.reach(name, "cpu")
                for used in self.index.uses(part)
                if used in self.owner
            }
            for name in self.entries
        }

    def dependents(self, name: str) -> list[str]:
        """The other pairs that must leave the device while this one is deferred."""
        found = {name}
        while more := {pair for pair, used in self._built_on.items() if used & found} - found:
            found |= more
        return sorted(found - {name})
