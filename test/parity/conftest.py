"""A small C++ tree with twins, in git, and a way to run parityCheck.py on any tree."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from parity import cli
from parity.tree import OWN_ROOT


@dataclass
class Project:
    root: Path
    capture: pytest.CaptureFixture
    patch: pytest.MonkeyPatch

    @property
    def manifest(self):
        return self.root / "parity/manifest.txt"

    def run(self, *arguments):
        """The exit status, and all that was printed."""
        self.patch.setattr(sys, "argv", ["", *map(str, arguments), "--root", str(self.root)])
        self.capture.readouterr()
        try:
            status = cli.main()
        except SystemExit as stop:
            status = stop.code
        return status, "".join(self.capture.readouterr())

    def findings(self, *arguments):
        status, output = self.run("check", "--format", "json", *arguments)
        found = json.loads(output)
        assert status == any(finding["fails"] for finding in found)
        return found

    def states(self, *arguments):
        return {finding["name"]: finding["state"] for finding in self.findings(*arguments)}

    def listing(self):
        return {row["name"]: row for row in json.loads(self.run("list", "--json")[1])}

    def edit(self, path, old, new):
        text = (self.root / path).read_text()
        assert text.count(old) == 1
        (self.root / path).write_text(text.replace(old, new))

    def append(self, path, text):
        with (self.root / path).open("a") as stream:
            stream.write(text)

    def git(self, *arguments):
        return subprocess.run(["git", *arguments], cwd=self.root, capture_output=True, text=True)

    def commit(self):
        self.git("add", "-A")
        return self.git("commit", "-m", "Change")


@pytest.fixture
def project(tmp_path, capfd, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    root = tmp_path / "a tree"
    shutil.copytree(OWN_ROOT / "test/parity/sample", root)
    made = Project(root, capfd, monkeypatch)
    status, output = made.run("init", "--cpu", "host", "--opencl", "device/*", "--helpers", "util")
    assert status == 0, output
    made.git("init", "-b", "main")
    made.git("config", "user.name", "test")
    made.git("config", "user.email", "test@example.invalid")
    assert made.commit().returncode == 0
    return made
