"""`gemel switch` and `gemel unswitch` on a folder that looks like CmdStan's."""

import subprocess

import pytest

from tools.setup import ROOT
from tools.switch import SwitchError, check_make_can_name


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "make").mkdir()
    (tmp_path / "makefile").write_text(
        "CMDSTAN_VERSION := 2.39.0\n-include make/local\nMATH ?= own/\nall:; @echo $(MATH) $(O)\n"
    )
    return tmp_path


def gemel(*args):
    return subprocess.run([ROOT / "gemel", *args], capture_output=True, text=True)


def settings(folder):
    return subprocess.check_output(["make", "-sC", folder], text=True).split()


@pytest.mark.parametrize(
    "lines", [b"", b"O=2\n", b"O=2", b"O=2\r\n\r\n", b"# caf\xe9\nMATH=other/\nO=2\n"]
)
def test_the_users_lines_come_back_to_the_byte(folder, lines):
    (folder / "make/local").write_bytes(lines)
    before = settings(folder)
    for _ in range(2):
        assert gemel("switch", folder).returncode == 0
        assert settings(folder) == [f"{ROOT}/", *before[1:]]
    assert "no longer" in gemel("unswitch", folder).stdout
    assert (folder / "make/local").read_bytes() == lines
    assert "was not" in gemel("unswitch", folder).stdout


def test_later_edits_are_kept(folder):
    local = folder / "make/local"
    local.write_bytes(b"A=1")
    gemel("switch", folder)
    local.write_bytes((local.read_bytes() + b"O=1\n").replace(b"\n", b"\r\n"))
    gemel("unswitch", folder)
    assert local.read_bytes() == b"A=1\r\nO=1\r\n"


def test_another_folder_is_refused(tmp_path):
    done = gemel("switch", tmp_path)
    assert done.returncode == 1
    assert "is not a folder of CmdStan" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_path_with_a_space_is_refused(tmp_path):
    with pytest.raises(SwitchError, match="' ' in it"):
        check_make_can_name(tmp_path / "my gemel")
