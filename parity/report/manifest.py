"""What the report takes from parityCheck.py: the entries, and the static check."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import TypedDict

from parity.report.records import RunError
from tools.setup import ROOT


class Location(TypedDict):
    file: str
    first_line: int
    last_line: int


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str
    state: str = ""
    reason: str = ""
    cpu: list[Location] = field(default_factory=list)
    opencl: list[Location] = field(default_factory=list)

    def family(self) -> str:
        """A family shares a file, so this is the folder and name of the one that declares it."""
        if not self.cpu:
            return "other/other"
        path = PurePosixPath(self.cpu[-1]["file"])
        return f"{path.parent.name}/{path.stem}"


@dataclass(frozen=True)
class Check:
    passed: bool
    output: str


def parity_check(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, str(ROOT / "parityCheck.py"), *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def check() -> Check:
    done = parity_check("check")
    return Check(done.returncode == 0, (done.stdout + done.stderr).strip())


def entries(required: Sequence[str]) -> list[Entry]:
    done = parity_check("list", "--json")
    if done.returncode != 0:
        raise RunError(done.stderr.strip())
    listed = [
        Entry(e["name"], e["kind"], e["state"], e["why"], e["cpu"], e["opencl"])
        for e in json.loads(done.stdout)
    ]
    if unknown := set(required) - {entry.name for entry in listed}:
        raise RunError(f"the manifest has no entry {', '.join(sorted(unknown))}")
    return listed
