"""The commands that write: accept, defer, add and remove."""

import os
import shlex
import subprocess
import sys

import pytest

from parity.tree import OWN_ROOT

HOST, DEVICE, DEFERRALS = "host/blas.h", "device/blas.h", "parity/deferred.inc"


def set_up(project, line):
    project.edit("parity/manifest.txt", "format = 1\n", f"format = 1\n{line}\n")


def cases_run(project, code):
    set_up(project, f"test_command = {shlex.join([sys.executable, '-c', code])}")


def test_accept_runs_the_cases_and_touches_only_its_pairs(project):
    cases_run(project, "import sys; print('cases of', *sys.argv[1:])")
    project.edit(HOST, "+= x[i]", "-= x[i]")
    project.edit(HOST, "root(", "-root(")
    project.edit(HOST, "0.5", "0.25")
    status, output = project.run("accept", "dot", "norm", "--why", "ported\nenergy: shared")
    assert status == 0
    assert "cases of dot norm" in output
    assert project.states() == {"energy": "cpu-changed"}
    assert project.listing()["dot"]["why"] == "ported energy: shared"


def test_a_deferral_passes_the_check_until_it_is_accepted(project):
    project.edit(HOST, "+= x[i]", "-= x[i]")
    why = 'a "fix" \\ ??/ }, é'
    status, output = project.run("defer", "dot", "--why", why)
    assert status == 0
    assert "Affects  dot, norm" in output
    assert "# Bring the OpenCL side of dot up to date" in output
    assert "+    total -= x[i] * y[i];" in output
    assert project.states() == {"dot": "deferred"}
    rows = project.listing()
    assert rows["dot"]["deferred"] == rows["norm"]["deferred"] == {"dot": why}
    assert rows["energy"]["state"] == "ok"
    assert project.run("accept", "norm", "--why", "done")[0] == 0
    assert project.listing()["norm"]["state"] == "deferred"
    assert project.run("accept", "dot", "--why", "ported")[0] == 0
    assert project.states() == {}


@pytest.mark.parametrize(
    "code",
    ["raise SystemExit(1)", "import os; os.kill(os.getppid(), 9)"],
    ids=["failed", "killed"],
)
def test_cases_that_do_not_pass_leave_everything_as_it_was(project, code):
    cases_run(project, code)
    project.edit(HOST, "+= x[i]", "-= x[i]")
    project.run("defer", "dot", "--why", "later")
    project.commit()
    accept = [OWN_ROOT / "parityCheck.py", "accept", "dot", "--why", "x", "--root", project.root]
    assert subprocess.run(accept).returncode in (1, -9)
    assert project.git("status", "--porcelain").stdout == ""


def test_a_deferral_that_a_build_could_miss_is_a_finding(project):
    set_up(project, "gates = gate")
    assert project.states() == {"energy": "ungated", DEFERRALS: "ungated"}
    assert project.run("defer", "energy", "--why", "later")[0] == 2
    project.append(DEVICE, f"const Table table{{\n#include <{DEFERRALS}>\n}};\n")
    project.run("defer", "dot", "--why", "later")
    assert project.states() == {"energy": "ungated", "dot": "deferred"}
    project.edit(DEFERRALS, ' {"norm", ""},', "")
    assert project.states()["dot"] == "ungated"
    project.edit(DEFERRALS, '"dot"', '"dto"')
    assert project.states()["dto"] == "missing"


def test_a_deferral_in_a_comment_is_none(project):
    project.edit(HOST, "0.5", "0.25")
    project.run("defer", "energy", "--why", "later")
    project.edit(DEFERRALS, "{", "// {")
    assert project.states() == {"energy": "cpu-changed"}


def test_add_shared_enters_only_what_is_bound_to_a_formula(project):
    set_up(project, "binders = blas::detail::bind")
    project.append(
        HOST,
        """namespace blas {
        namespace detail { template <class F> auto bind(auto x) { return F{}(x); } }
        struct Cube {};
        auto cube(auto x) { return detail::bind<Cube>(x); }
        auto third_power(auto x) { return cube(x); }
        auto trace_cubed(auto x) { return cube(diagonal(x)); }
        auto sorted(auto x) { auto key = [](auto y) { return detail::bind<Cube>(y); }; }
        }""",
    )
    assert project.run("add", "--shared")[0] == 0
    assert project.states() == {"trace_cubed": "unlisted", "sorted": "unlisted"}
    assert "add sorted trace_cubed --host-only" in project.run("check")[1]
    assert project.run("add", "trace_cubed", "sorted", "--host-only", "no kernel")[0] == 0
    assert project.states() == {}
    cube = project.listing()["cube"]
    assert (cube["kind"], len(cube["cpu"]), cube["opencl"]) == ("shared", 2, cube["cpu"])
    project.edit(HOST, "return detail::bind<Cube>(x);", "return x * x * x;")
    assert project.states() == {"cube": "unbound", "third_power": "unbound"}


def test_a_host_only_function_gains_a_twin(project):
    project.append(DEVICE, "namespace cl { int version() { return 3; } }")
    sides = ["--cpu", "blas::version", "--opencl", "cl::version"]
    assert project.run("add", "version", "--mirrored", *sides, "--why", "new")[0] == 0
    project.edit(HOST, "return 3", "return 4")
    assert project.states() == {"version": "cpu-changed"}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("accept dot", "--why"),
        ("accept dot --why ...", "give the reason"),
        ("accept dot version --why x", "version is host-only"),
        ("defer dot absent --why x", "The manifest has no absent"),
        ("add absent --host-only x", "No public function is called absent"),
        ("add dot --host-only x", "dot is a mirrored pair"),
        ("add new --mirrored --cpu blas::dot --opencl absent --why x", "has no absent"),
        ("add new --mirrored --why x", "--cpu"),
        ("remove dot absent", "The manifest has no absent"),
    ],
)
def test_a_mistake_changes_nothing(project, command, message):
    status, output = project.run(*command.split())
    assert status == 2
    assert message in output
    assert project.git("status", "--porcelain").stdout == ""


def test_an_interrupted_write_leaves_the_old_file_whole(project, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    assert project.run("accept", "dot", "--why", "again")[0] == 130
    assert project.git("status", "--porcelain").stdout == ""


def test_branches_that_accept_neighbouring_pairs_merge(project):
    for branch, old, new, pair in [("a", "0.5", "0.25", "energy"), ("b", "1'024", "8", "dot")]:
        project.git("switch", "-c", branch, "main")
        project.edit(HOST, old, new)
        project.run("accept", pair, "--why", f"on {branch}")
        project.commit()
    assert project.git("merge", "a").returncode == 0
    assert project.states() == {}
