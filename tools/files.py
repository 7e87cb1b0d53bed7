"""Replaces a file that holds a user's work."""

import os
import shutil
from pathlib import Path


def replace(file: Path, content: bytes) -> None:
    """However it is interrupted, the file holds all of its old content or all of the new."""
    file = file.resolve()
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if file.exists():
            shutil.copymode(file, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
