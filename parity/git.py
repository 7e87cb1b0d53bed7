"""What git knows of a tree: its files at a revision, and which commit wrote each line."""

import subprocess
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

from parity.files import decode, is_source

STAGED = ""


def run(root: Path, *arguments: str, feed: bytes = b"") -> bytes | None:
    """None if git fails, or is not installed."""
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, input=feed, capture_output=True, check=False
        )
    except FileNotFoundError:
        return None
    return done.stdout if done.returncode == 0 else None


def answer(root: Path, *arguments: str) -> str:
    return decode(run(root, *arguments) or b"").strip()


def commit(root: Path, revision: str) -> str:
    return answer(root, "rev-parse", "-q", "--verify", "--end-of-options", revision + "^{commit}")


def blame(root: Path, path: str) -> dict[int, str]:
    """The commit of each line. Lines that are not committed yet are left out."""
    rows = (
        line.split() for line in answer(root, "blame", "-s", "-l", "--root", "--", path).split("\n")
    )
    return {n: row[0].lstrip("^") for n, row in enumerate(rows, 1) if row and row[0].strip("0")}


class Revision:
    """The files of a commit, or the STAGED ones."""

    def __init__(self, root: Path, revision: str) -> None:
        self.root = root
        self.revision = revision

    def read(self, path: str) -> bytes | None:
        return run(self.root, "cat-file", "blob", f"{self.revision}:./{path}")

    def sources(self, patterns: Sequence[str]) -> dict[str, str]:
        staged = self.revision == STAGED
        command = ["ls-files", "-sz"] if staged else ["ls-tree", "-rz", self.revision]
        blobs = {}
        for row in answer(self.root, *command).split("\0"):
            details, _, path = row.partition("\t")
            if is_source(path, patterns):
                blobs[path] = details.split()[1 if staged else 2]
        feed = "".join(blob + "\n" for blob in blobs.values()).encode()
        stream = BytesIO(run(self.root, "cat-file", "--batch", feed=feed) or b"")
        texts = {}
        for path in blobs:
            header = stream.readline().split()
            if len(header) == 3:
                texts[path] = decode(stream.read(int(header[2]) + 1)[:-1])
        return texts
