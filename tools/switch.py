"""Adds Gemel's lines to CmdStan's make/local, or takes them out, and leaves the rest as it is."""

import os
import re
from pathlib import Path

from tools.files import replace
from tools.setup import ROOT

# The newline in front ends a last line of the user's that has none.
BEGIN = b"\n# Gemel: `gemel unswitch` removes from here\n"
END = b"# Gemel: to here\n"
# An editor may since have changed the line ends.
BLOCK = re.compile(rb"(\r?\n)?%s.*?%s(\r?\n\Z)?" % (BEGIN.strip(), END.strip()), re.S)


class SwitchError(Exception):
    """The folder is left as it was."""


def check_make_can_name(path: Path) -> None:
    if found := re.search(r"[\s#$%:;=\\()'\"*?&|<>`]", str(path)):
        raise SwitchError(f"make cannot use {path}, because of the {found.group()!r} in it")


def users_lines(local: Path) -> bytes:
    return BLOCK.sub(b"", local.read_bytes()) if local.exists() else b""


def switch(cmdstan: Path) -> None:
    """Gemel's lines come last, so that they win over a MATH of the user's."""
    check_make_can_name(ROOT)
    local = cmdstan / "make/local"
    replace(local, users_lines(local) + BEGIN + b"MATH = %s/\n" % os.fsencode(ROOT) + END)


def unswitch(cmdstan: Path) -> bool:
    """False if the folder was not using Gemel."""
    local = cmdstan / "make/local"
    if not local.exists() or users_lines(local) == local.read_bytes():
        return False
    replace(local, users_lines(local))
    return True
