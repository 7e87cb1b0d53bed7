"""The manifest's text: settings, then one entry for each function or pair, sorted by name."""

import shlex
from dataclasses import dataclass, field

from parity.errors import ParityError, refuse_merge_markers, suggestion

FORMAT = 1
DEFAULT_PATH = "parity/manifest.txt"
SHARED, MIRRORED, HOST_ONLY = KINDS = ("shared", "mirrored", "host-only")
SIDES = ("cpu", "opencl")
SETTINGS = (
    *("format", "cpu_paths", "opencl_paths", "helper_paths", "public_paths", "public_namespaces"),
    *("binders", "plumbing", "deferrals", "gates", "test_command"),
)
FIELDS = (*SIDES, "cpu_fingerprint", "opencl_fingerprint", "why")


@dataclass
class Entry:
    name: str
    kind: str
    reason: str = ""
    fields: dict[str, str] = field(default_factory=dict)  # of a mirrored pair
    comments: list[str] = field(default_factory=list)
    line: int = 0
    field_lines: dict[str, int] = field(default_factory=dict)

    def roots(self, side: str) -> list[str]:
        return self.fields[side].split()

    def fingerprint(self, side: str) -> str:
        return self.fields.get(f"{side}_fingerprint", "")

    def __str__(self) -> str:
        lines = [*self.comments, f"{self.name}: {self.kind}" + (self.reason and f", {self.reason}")]
        lines += [f"  {key} = {self.fields[key]}" for key in FIELDS if key in self.fields]
        return "\n".join(lines) + "\n"


@dataclass
class Manifest:
    head: list[str] = field(default_factory=list)  # the settings and their comments, as written
    settings: dict[str, list[str]] = field(default_factory=dict)
    entries: dict[str, Entry] = field(default_factory=dict)
    tail: list[str] = field(default_factory=list)

    def setting(self, key: str) -> list[str]:
        return self.settings.get(key, [])

    def entry(self, name: str) -> Entry:
        if name not in self.entries:
            raise ParityError(f"The manifest has no {name}.{suggestion(name, self.entries)}")
        return self.entries[name]

    def pair(self, name: str) -> Entry:
        entry = self.entry(name)
        if entry.kind != MIRRORED:
            pairs = [e.name for e in self.entries.values() if e.kind == MIRRORED]
            raise ParityError(
                f"{name} is {entry.kind}, so it has no twin to keep up.{suggestion(name, pairs)}"
            )
        return entry

    def __str__(self) -> str:
        entries = "".join(str(self.entries[name]) for name in sorted(self.entries))
        return (
            "\n".join(self.head).strip() + "\n\n" + entries + "".join(c + "\n" for c in self.tail)
        )


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def parse_manifest(path: str, data: bytes) -> Manifest:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        number = data.count(b"\n", 0, error.start) + 1
        raise ParityError(f"{path}:{number}: this is not UTF-8. Save the file as UTF-8.") from None
    refuse_merge_markers(path, text)
    reader = _Reader()
    for number, line in enumerate(text.splitlines(), 1):
        try:
            reader.read(line.strip(), number)
        except ValueError as error:
            raise ParityError(f"{path}:{number}: {error}") from None
    manifest = reader.manifest
    manifest.tail = reader.comments
    for key in ("format", "cpu_paths", "opencl_paths"):
        if not manifest.setting(key):
            raise ParityError(f"{path}:1: the setting `{key}` is missing.")
    for entry in manifest.entries.values():
        for side in SIDES if entry.kind == MIRRORED else ():
            if not entry.fields.get(side):
                raise ParityError(f"{path}:{entry.line}: {entry.name} needs `{side} = NAME...`.")
    return manifest


class _Reader:
    def __init__(self) -> None:
        self.manifest = Manifest()
        self.comments: list[str] = []
        self.entry: Entry | None = None

    def read(self, line: str, number: int) -> None:
        key, equals, value = (part.strip() for part in line.partition("="))
        if line.startswith("#"):
            self.comments.append(line)
        elif not line:
            if not self.entry:
                self.manifest.head += [*self.comments, ""]
                self.comments = []
        elif key != "format" and not self.manifest.settings:
            raise ValueError(f"expected `format = {FORMAT}` before anything else, not {line!r}.")
        elif not equals or not key.isidentifier() or key == "operator":
            self.start_entry(line, number)
        elif self.entry and key not in SETTINGS:
            self.add_field(self.entry, key, value, number)
        else:
            self.add_setting(key, value)
            self.manifest.head += [*self.comments, line]
            self.comments = []

    def add_setting(self, key: str, value: str) -> None:
        if key not in SETTINGS:
            raise ValueError(f"there is no setting `{key}`.{suggestion(key, SETTINGS)}")
        if key == "format" and value != str(FORMAT):
            raise ValueError(
                f"the format is {value}, but this tool reads format {FORMAT}."
                + (" Update the tool." if value.isdigit() and int(value) > FORMAT else "")
            )
        if key in self.manifest.settings and key in ("format", "deferrals", "test_command"):
            raise ValueError(f"a duplicate `{key}`.")
        words = shlex.split(value)
        if key.endswith("_paths"):
            words = [word.removeprefix("./").rstrip("/") or "." for word in words]
        if key.endswith(("_paths", "deferrals")):
            for word in shlex.split(value):
                if word.startswith("/") or ".." in word.split("/"):
                    raise ValueError(f"{word} must be a path inside the root, and relative to it.")
        self.manifest.settings.setdefault(key, []).extend(words)

    def start_entry(self, line: str, number: int) -> None:
        name, colon, rest = (part.strip() for part in line.partition(":"))
        kind, _, reason = (part.strip() for part in rest.partition(","))
        if not colon or len(name.split()) != 1 or not name.isprintable():
            raise ValueError(f"expected `NAME: KIND` or `KEY = VALUE`, not {line!r}.")
        if kind not in KINDS:
            raise ValueError(f"the kind is {kind!r}, but must be one of {', '.join(KINDS)}.")
        if kind == HOST_ONLY and not reason:
            raise ValueError(f"{name} needs a reason: `{name}: {HOST_ONLY}, REASON`.")
        if first := self.manifest.entries.get(name):
            raise ValueError(f"a duplicate of {name}, which is also on line {first.line}.")
        self.entry = Entry(name, kind, reason, comments=self.comments, line=number)
        self.manifest.entries[name] = self.entry
        self.comments = []

    def add_field(self, entry: Entry, key: str, value: str, number: int) -> None:
        if key not in FIELDS:
            raise ValueError(f"there is no field `{key}`.{suggestion(key, FIELDS)}")
        if entry.kind != MIRRORED:
            raise ValueError(f"`{key}` belongs to a mirrored pair, but {entry.name} is not one.")
        if key in entry.fields:
            raise ValueError(
                f"a duplicate `{key}`, which is also on line {entry.field_lines[key]}."
            )
        entry.fields[key] = value
        entry.field_lines[key] = number
        entry.comments += self.comments
        self.comments = []
