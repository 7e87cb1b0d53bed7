"""Finds CmdStan 2.39, or gets it from conda-forge."""

import os
import re
import sys
from pathlib import Path

from tools.setup import ROOT, install_conda_package

VERSION = "2.39"
HOW_TO_ADD = (
    f"To add CmdStan {VERSION}, set CMDSTAN to its folder, or install micromamba, mamba or conda "
    "so that Gemel can get it from conda-forge."
)
OWN_PREFIX = ROOT / "build/conda"


def is_supported(folder: Path) -> bool:
    makefile = folder / "makefile"
    pattern = rf"^CMDSTAN_VERSION := {re.escape(VERSION)}\."
    return makefile.is_file() and re.search(pattern, makefile.read_text(), re.M) is not None


def find() -> Path | None:
    named = os.environ.get("CMDSTAN")
    if named and not is_supported(Path(named)):
        print(f"Passing over CMDSTAN={named}, which is not CmdStan {VERSION}.", file=sys.stderr)
    candidates = [
        *([Path(named)] if named else []),
        *sorted(Path.home().glob(".cmdstan/cmdstan-*"), reverse=True),
        OWN_PREFIX / "bin/cmdstan",
    ]
    return next((folder.resolve() for folder in candidates if is_supported(folder)), None)


def find_or_install() -> Path | None:
    if found := find():
        return found
    install_conda_package(f"cmdstan={VERSION}", OWN_PREFIX)
    return find()
