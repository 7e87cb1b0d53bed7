"""Reads the files of a tree."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import Path, PurePosixPath

SUFFIXES = (
    *(".h", ".hh", ".hpp", ".hxx", ".inl", ".ipp", ".tpp"),
    *(".c", ".cc", ".cpp", ".cxx", ".cl", ".cu", ".cuh"),
)


def matches(path: str, patterns: Sequence[str]) -> bool:
    """A pattern is a file, a folder or a glob. `*` also matches slashes."""
    return any(
        fnmatchcase(path, form) or fnmatchcase(path, form + "/*") or form == "."
        for pattern in patterns
        for form in (pattern.replace("**/", "*"),)
    )


def is_source(path: str, patterns: Sequence[str]) -> bool:
    return path.endswith(SUFFIXES) and matches(path, patterns)


def decode(data: bytes) -> str:
    return data.decode("utf-8-sig", "replace").replace("\r\n", "\n")


class Folder:
    """The files as they are on disk."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def read(self, path: str) -> bytes | None:
        file = self.root / path
        return file.read_bytes() if file.is_file() else None

    def sources(self, patterns: Sequence[str]) -> dict[str, str]:
        paths = set()
        for pattern in patterns:
            fixed = takewhile(lambda part: not set(part) & set("*?["), PurePosixPath(pattern).parts)
            top = self.root.joinpath(*fixed)
            for file in [top] if top.is_file() else top.rglob("*"):
                paths.add(file.relative_to(self.root).as_posix())
        wanted = (path for path in paths if is_source(path, patterns))
        return {path: decode(data) for path in wanted if (data := self.read(path)) is not None}
