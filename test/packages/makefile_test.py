"""Gemel's makefile on a machine that has none of its packages."""

import re
import subprocess

import pytest

from tools.setup import ROOT

HELP = subprocess.check_output(["make", "-sC", ROOT, "help"], text=True)


def dry_run(goal):
    command = ["make", "-nC", ROOT, "EIGEN=", "BOOST=", "XSIMD=", "MAKE=true", goal]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("goal", re.findall(r"^make (\S+)", HELP, re.MULTILINE))
def test_each_command_starts_so_that_it_can_install_them(goal):
    assert dry_run(goal).stderr == ""


def test_a_build_names_what_is_missing():
    assert "Gemel cannot find EIGEN BOOST XSIMD" in dry_run("list-devices").stderr
