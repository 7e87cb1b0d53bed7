"""A tree of C++ with its manifest and its deferrals."""

import shlex
from collections import defaultdict
from functools import cached_property
from pathlib import Path, PurePosixPath

from parity.cpp.definition import Definition
from parity.cpp.index import Index
from parity.deferrals import Deferrals
from parity.errors import ParityError
from parity.files import Folder, decode
from parity.git import Revision
from parity.manifest import DEFAULT_PATH, HOST_ONLY, MIRRORED, Manifest, parse_manifest
from parity.pairs import Pairs
from parity.public import Public
from tools.files import replace

OWN_ROOT = Path(__file__).resolve().parent.parent


class Tree:
    def __init__(
        self,
        files: Folder | Revision,
        manifest_path: str = DEFAULT_PATH,
        manifest: Manifest | None = None,
    ) -> None:
        self.files = files
        self.root = files.root
        self.manifest_path = manifest_path
        if manifest is None:
            data = files.read(manifest_path)
            if data is None:
                raise ParityError(
                    f"There is no manifest at {self.root / manifest_path}. `init` starts one."
                )
            manifest = parse_manifest(manifest_path, data)
        self.manifest = manifest

    @cached_property
    def texts(self) -> dict[str, str]:
        keys = ("cpu_paths", "opencl_paths", "helper_paths")
        return self.files.sources([path for key in keys for path in self.manifest.setting(key)])

    @cached_property
    def index(self) -> Index:
        return Index(self.texts)

    @cached_property
    def pairs(self) -> Pairs:
        return Pairs(self.manifest, self.index)

    @cached_property
    def public(self) -> Public:
        return Public(self.manifest, self.index)

    @cached_property
    def deferrals(self) -> Deferrals:
        beside = str(PurePosixPath(self.manifest_path).with_name("deferred.inc"))
        path = next(iter(self.manifest.setting("deferrals")), beside)
        return Deferrals(path, decode(self.files.read(path) or b""))

    def unlisted(self) -> list[str]:
        return sorted(self.public.functions.keys() - self.manifest.entries.keys())

    def state(self, name: str) -> str:
        entry = self.manifest.entries[name]
        if entry.kind != MIRRORED:
            if name not in self.public.functions:
                return "missing"
            deferred = any(name in self.affected(pair) for pair in self.deferred_pairs)
            return "deferred" if deferred else "ok"
        if any(side.missing for side in self.pairs.sides(name).values()):
            return "missing"
        changed = self.pairs.changed(name)
        if changed and name not in self.deferrals.pairs:
            return f"{next(iter(changed)) if len(changed) == 1 else 'both'}-changed"
        return "deferred" if self.deferrals.cause(name) else "ok"

    @cached_property
    def deferred_pairs(self) -> list[str]:
        return sorted(self.deferrals.pairs.keys() & self.pairs.entries.keys())

    @cached_property
    def _affected(self) -> dict[str, list[str]]:
        twinned = {
            name: overloads
            for name, overloads in self.public.functions.items()
            if name in self.manifest.entries and self.manifest.entries[name].kind != HOST_ONLY
        }
        users: dict[Definition, list[Definition]] = defaultdict(list)
        roots = [d for overloads in twinned.values() for d in overloads]
        beyond = self.pairs.plumbing | self.pairs.on_device
        for user in self.index.reach(roots, lambda d: d not in beyond):
            for used in self.index.uses(user):
                users[used].append(user)
        affected = {}
        for pair in self.pairs.entries:
            waiting = [
                d
                for other in (pair, *self.pairs.dependents(pair))
                for d in self.pairs.sides(other)["cpu"].roots
            ]
            reached = set(waiting)
            while waiting:
                fresh = set(users[waiting.pop()]) - reached
                reached |= fresh
                waiting += fresh
            affected[pair] = sorted(
                name for name, ds in twinned.items() if name == pair or not reached.isdisjoint(ds)
            )
        return affected

    def affected(self, pair: str) -> list[str]:
        """The public functions with a twin that may run this pair's code."""
        return self._affected[pair]

    def command(self, *words: str) -> str:
        """A command line for this tree, to show to the user."""
        place = [] if self.root == OWN_ROOT else ["--root", str(self.root)]
        if self.manifest_path != DEFAULT_PATH:
            place += ["--manifest", str(self.root / self.manifest_path)]
        return shlex.join(["./parityCheck.py", *words, *place])

    def save_manifest(self) -> None:
        replace(self.root / self.manifest_path, str(self.manifest).encode())

    def save_deferrals(self) -> None:
        replace(self.root / self.deferrals.path, str(self.deferrals).encode())
