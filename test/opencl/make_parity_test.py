"""`make parity` on a copy of the tree that holds one small suite."""

import itertools
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.setup import ROOT
from tools.suites import Configuration, build

SUITE = Path("test/opencl/reductions_parity_test.cpp")
KERNELS = "stan/math/opencl/element_sources.hpp"


def run(tree, *command, **environment):
    options = {"capture_output": True, "text": True, "env": os.environ | environment}
    return subprocess.run(command, cwd=tree, check=False, **options)


def report_of(tree):
    return json.loads((tree / "build/parity/report.json").read_text())


@pytest.fixture
def tree(tmp_path):
    """The copy has this tree's objects, so it compiles only what a test edits."""
    programs = build(Configuration(), [SUITE], jobs=1)
    tree = tmp_path / "gemel"
    unwanted = shutil.ignore_patterns("build", ".*", "__pycache__", "*_test.*")
    shutil.copytree(ROOT, tree, ignore=unwanted)
    shutil.copy2(ROOT / SUITE, tree / SUITE)
    shutil.copytree(ROOT / programs.tables[1], tree / programs.tables[1])
    (tree / "build/venv").symlink_to(ROOT / "build/venv")

    # A tag depends on the tree's path.
    asking = [*Configuration().make(), "print-GEMEL_TAG", "print-GEMEL_HOST_TAG"]
    in_copy = [str(tree) if word == str(ROOT) else word for word in asking]
    tags = zip(run(ROOT, *asking).stdout.split(), run(tree, *in_copy).stdout.split(), strict=True)
    names = {f"{ROOT}/": f"{tree}/", **dict(tags)}

    def moved(text):
        return re.sub("|".join(map(re.escape, names)), lambda found: names[found[0]], text)

    patterns = ["stan/**/*.[od]", "test/support/*.[od]", f"{SUITE.with_suffix('')}.[od]"]
    patterns += ["test/precompiled.hpp*", "eigen.hpp", "eigen.hpp.d", "eigen.hpp.stamp"]
    for tag, pattern in itertools.product(list(names)[1:], patterns):
        for source in (ROOT / "build" / tag).glob(pattern):
            copy = Path(moved(str(source)))
            copy.parent.mkdir(parents=True, exist_ok=True)
            if source.suffix == ".d":
                copy.write_text(moved(source.read_text()))
            elif source.suffix == ".gch":
                copy.symlink_to(source)
            else:
                shutil.copy2(source, copy)
    refresh_fingerprints_by_hand(tree)
    return tree


def refresh_fingerprints_by_hand(tree):
    manifest = tree / "parity/manifest.txt"
    lines = manifest.read_text().splitlines()
    for entry in json.loads(run(tree, "./parityCheck.py", "list", "--json").stdout):
        for key in ("cpu_fingerprint", "opencl_fingerprint") if entry["kind"] == "mirrored" else ():
            start = next(i for i, x in enumerate(lines) if x.startswith(f"{entry['name']}:"))
            line = next(i for i in range(start, len(lines)) if key in lines[i])
            lines[line] = f"  {key} = {entry[key]}"
    manifest.write_text("\n".join(lines) + "\n")


@pytest.fixture(autouse=True)
def nothing_is_deferred():
    listed = json.loads(run(ROOT, "./parityCheck.py", "list", "--json").stdout)
    if any(entry["name"] == "mean" and entry["state"] == "deferred" for entry in listed):
        pytest.skip("needs mean on the device, and a pair that it uses is deferred")


def test_a_wrong_constant_in_a_kernel_fails_though_its_fingerprint_is_fresh(tree):
    before = run(tree, "make", "parity", "ONLY=mean")
    assert before.returncode == 0, before.stdout + before.stderr

    source = (tree / KERNELS).read_text()
    assert source.count("INFINITY : 0.0;") == 1
    (tree / KERNELS).write_text(source.replace("INFINITY : 0.0;", "INFINITY : 1e-9;"))
    assert run(tree, "./parityCheck.py", "check").returncode == 1
    refresh_fingerprints_by_hand(tree)

    after = run(tree, "make", "parity", "ONLY=mean")
    report = report_of(tree)
    assert after.returncode != 0
    assert "mean: differs" in after.stdout
    assert "Compiling stan/math/opencl/element_kernel.cpp" in after.stdout
    assert "Compiling stan/math/tape/tape.cpp" not in after.stdout
    assert report["check"]["passed"]
    assert not report["passed"]
    assert [(e["name"], e["result"]) for e in report["entries"]] == [("mean", "differs")]


def test_a_deferred_entry_is_not_parity_and_can_still_be_tried(tree):
    assert run(tree, "./parityCheck.py", "defer", "sum_driver", "--why", "later").returncode == 0
    done = run(tree, "make", "parity", "ONLY=mean")
    assert done.returncode == 0, done.stdout + done.stderr
    assert [(e["result"], e["launches"]) for e in report_of(tree)["entries"]] == [("deferred", 0)]

    tried = run(tree, sys.executable, "-m", "parity.report", "mean")
    assert tried.returncode == 0
    assert "mean: agrees" in tried.stdout


def test_packed_programs_and_their_records_need_no_compiler(tree, tmp_path):
    module = [sys.executable, "-m", "parity.report"]
    assert run(tree, *module, "--pack", tmp_path / "pack").returncode == 0
    shutil.rmtree(tree / "build")
    # PoCL links each kernel with ld.
    bare = tmp_path / "bin"
    bare.mkdir()
    (bare / "ld").symlink_to(shutil.which("ld"))

    done = run(tree, *module, "--programs", tmp_path / "pack", PATH=str(bare))
    report = report_of(tree)
    results = {entry["name"]: entry["result"] for entry in report["entries"]}
    assert (results["mean"], results["normal_lpdf"]) == ("agrees", "untested"), done.stderr
    assert done.returncode == 1
    assert report["about"]["driver"]

    (tree / "build/parity/records").rename(tmp_path / "records")
    run(tree, *module, "--records", tmp_path / "records", PATH=str(bare))
    assert report_of(tree) == report
