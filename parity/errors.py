"""The error that stops a command."""

from collections.abc import Iterable
from difflib import get_close_matches


class ParityError(Exception):
    """Its text is for the user, and says what to do."""


def suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word, list(known))
    return f" Did you mean {' or '.join(close)}?" if close else ""


def refuse_merge_markers(path: str, text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith(("<<<<<<<", "=======", ">>>>>>>", "|||||||")):
            raise ParityError(f"{path}:{number}: a merge marker. Finish the merge in this file.")
