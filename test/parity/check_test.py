"""The commands that look at a tree: init, check, list and show."""

import shutil

import pytest

HOST, DEVICE, UTIL = "host/blas.h", "device/blas.h", "util/util.h"


def test_init_pairs_names(project):
    rows = project.listing()
    assert {name: row["kind"] for name, row in rows.items()} == {
        **dict.fromkeys(["dot", "energy", "norm"], "mirrored"),
        "version": "host-only",
    }
    assert rows["dot"]["cpu"] == [{"file": HOST, "first_line": 13, "last_line": 20}]
    assert rows["dot"]["opencl"] == [{"file": DEVICE, "first_line": 16, "last_line": 19}]
    assert {row["state"] for row in rows.values()} == {"ok"}
    assert project.run("check")[0] == 0


def test_init_overwrites_nothing_and_needs_both_sides(project):
    before = project.manifest.read_text()
    status, output = project.run("init", "--cpu", "host", "--opencl", "device")
    assert (status, project.manifest.read_text()) == (2, before)
    assert "exists already" in output
    project.manifest.unlink()
    status, output = project.run("init", "--cpu", "host", "--opencl", "gpu")
    assert status == 2
    assert "No opencl function is defined in gpu" in output


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (HOST, "+= x[i]", "-= x[i]", {"dot": "cpu-changed"}),
        (HOST, "1'024", "2'048", {"dot": "cpu-changed"}),
        (HOST, "x * x", "x + x", {"energy": "cpu-changed"}),
        (UTIL, "n < step", "n <= step", {"dot": "cpu-changed"}),
        (DEVICE, "*= y", "+= y", {"dot": "opencl-changed"}),
        (DEVICE, "v / 2", "v / 3", {"energy": "opencl-changed"}),
        (DEVICE, "*= y[ITEM];  // in place", "*=\n y[ ITEM ];", {}),
        (UTIL, "n >= 0", "n > 0", {}),
        (HOST, "return 3", "return 4", {}),
        (HOST, "version", "release", {"version": "missing", "release": "unlisted"}),
        (DEVICE, "double energy", "double work", {"energy": "missing"}),
    ],
)
def test_an_edit(project, path, old, new, expected):
    project.edit(path, old, new)
    assert project.states() == expected


def test_both_sides_changed(project):
    project.edit(HOST, "x * x", "x * x * x")
    project.edit(DEVICE, "v / 2", "v * v / 2")
    (finding,) = project.findings()
    assert finding["state"] == "both-changed"
    assert finding["changes"] == {"cpu": "helpers", "opencl": "definition"}


def test_sources_saved_on_windows_flag_nothing(project):
    for path in (HOST, DEVICE):
        file = project.root / path
        file.write_bytes(b"\xef\xbb\xbf// \xe9\n" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert project.states() == {}


def test_a_finding_has_both_places_the_diff_and_the_commands(project):
    project.edit(HOST, "+= x[i]", "-= x[i]")
    project.commit()
    project.edit(HOST, "1'024", "512")
    project.commit()
    status, output = project.run("check")
    assert status == 1
    for part in [
        "dot: the CPU side changed, and its OpenCL twin did not",
        f"{HOST}:13",
        f"{DEVICE}:16",
        "-    total += x[i] * y[i];",
        "+    total -= x[i] * y[i];",
        "+constexpr int block = 512;",
        "Affects  dot, norm",
        f"./parityCheck.py accept dot --why ... --root '{project.root}'",
        "./parityCheck.py defer dot",
    ]:
        assert part in output


def test_without_git_a_finding_only_lacks_its_diff(project):
    shutil.rmtree(project.root / ".git")
    project.edit(HOST, "+= x[i]", "-= x[i]")
    assert [(f["name"], f["diff"]) for f in project.findings()] == [("dot", "")]


def test_one_manifest_checks_another_release(project, tmp_path):
    elsewhere = project.manifest.rename(tmp_path / "old.txt")
    project.edit(DEVICE, "v / 2", "v / 3")
    assert project.states("--manifest", elsewhere) == {"energy": "opencl-changed"}


def test_base_shows_what_a_branch_accepted_and_dropped(project):
    project.git("switch", "-c", "topic")
    project.edit(HOST, "0.5 * mass", "mass / 2")
    project.run("accept", "energy", "--why", "the same value")
    project.run("remove", "norm")
    project.run("add", "norm", "--host-only", "too slow")
    project.commit()
    assert project.states() == {}
    accepted, dropped = project.findings("--base", "main")
    assert accepted["summary"] == "accepted after a change to the CPU side alone: the same value"
    assert "mass / 2" in accepted["diff"]
    assert dropped["summary"] == "it was mirrored, and is now host-only"
    assert project.run("check", "--base", "absent")[0] == 2


def test_annotations_and_markdown(project, tmp_path):
    project.edit(HOST, "0.5 * mass", "mass % 2 /* ``` */")
    project.run("defer", "norm", "--why", "<b>bold</b>\n::error::@all")
    summary = tmp_path / "summary.md"
    status, output = project.run("check", "--format", "github", "--summary", summary)
    error, notice, _ = output.splitlines()
    assert status == 1
    assert error.startswith(f"::error file={HOST},line=24,endLine=24,title=energy (cpu-changed)::")
    assert "mass %25 2" in error
    assert notice.startswith("::notice file=parity/deferred.inc,line=1,")
    markdown = summary.read_text()
    assert markdown == project.run("check", "--format", "markdown")[1]
    assert "````diff" in markdown
    assert "<b>" not in markdown
    assert "@all" not in markdown


def test_the_hook_checks_what_is_staged(project):
    assert project.run("install-hook")[0] == 0
    project.edit(HOST, "0.5 * mass", "mass / 2")
    assert project.states("--staged") == {}
    refused = project.commit()
    assert refused.returncode != 0
    assert "energy: the CPU side changed" in refused.stderr
    project.run("accept", "energy", "--why", "the same value")
    assert project.states("--staged") == {"energy": "cpu-changed"}
    assert project.commit().returncode == 0


def test_another_hook_is_kept(project):
    hook = project.root / ".git/hooks/pre-commit"
    hook.parent.mkdir(exist_ok=True)
    hook.write_text("mine")
    status, output = project.run("install-hook")
    assert (status, hook.read_text()) == (2, "mine")
    assert "check --staged" in output


def test_show(project):
    status, output = project.run("show", "dot")
    assert status == 0
    assert "blas::padded (helper)" in output
    assert "require_size" not in output
    assert project.run("show", "nrom") == (2, "The manifest has no nrom. Did you mean norm?\n")
