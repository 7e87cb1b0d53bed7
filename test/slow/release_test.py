"""The last commit as an archive and as a git URL, each used away from the checkout."""

import os
import shutil
import subprocess

import pytest

from tools import draws, setup
from tools.setup import ROOT

JOBS = f"-j{os.cpu_count()}"


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    run("make", "-C", ROOT, "dist")
    name = "gemel-" + run("make", "-sC", ROOT, "print-GEMEL_VERSION").strip()
    run("tar", "xf", ROOT / f"build/{name}.tar.gz", cwd=folder)
    run("make", "-C", folder / name, "install", f"PREFIX={folder}/installed")
    shutil.rmtree(folder / name)
    return folder / "installed"


def test_an_installed_copy_serves_cmdstan_unchanged(prefix, cmdstan, expect_example_posterior):
    def files():
        return {path: path.stat().st_mtime_ns for path in prefix.rglob("*")}

    before = files()
    program = prefix.with_name("regression")
    shutil.copy(prefix / "share/gemel/examples/regression.stan", prefix.parent)
    run(prefix / "bin/gemel", "switch", cmdstan)
    try:
        assert f"{ROOT}/" not in run("make", JOBS, program, cwd=cmdstan)
    finally:
        run("make", "clean-libraries", cwd=cmdstan)
        run(prefix / "bin/gemel", "unswitch", cmdstan)
    assert "math_library = Gemel" in run(program, "sample", "random", "seed=1", cwd=prefix.parent)
    found = draws.columns(prefix.with_name("output.csv").read_text())
    expect_example_posterior(*(found[name] for name in found if not name.endswith("__")))
    assert files() == before


def test_fetch_content_from_a_git_url(tmp_path, expect_example_posterior):
    setup.ensure("packages")
    commit = run("git", "-C", ROOT, "rev-parse", "HEAD").strip()
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 4.4)
        project(app CXX)
        include(FetchContent)
        FetchContent_Declare(gemel GIT_REPOSITORY {ROOT.as_uri()} GIT_TAG {commit})
        FetchContent_MakeAvailable(gemel)
        add_executable(app ${{gemel_SOURCE_DIR}}/examples/regression.cpp)
        target_link_libraries(app gemel::math)
    """)
    run("cmake", "-S", tmp_path, "-B", tmp_path / "build")
    run("cmake", "--build", tmp_path / "build", JOBS)
    expect_example_posterior(*draws.columns(run(tmp_path / "build/app")).values())


def test_compare_takes_a_program_as_people_save_it(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(ROOT / "build/slow"))
    program, data = tmp_path / "my model.stan", tmp_path / "my data.json"
    source = "data { real y; }\nparameters { real mu; }\nmodel { y ~ normal(mu, 1); }\n"
    program.write_text(source, encoding="utf-8-sig", newline="\r\n")
    data.write_text('\n{"y": 2}\n', encoding="utf-8-sig", newline="\r\n")
    printed = run(ROOT / "gemel", "compare", program, data)
    assert "1 of 1 programs agree" in printed
    assert "gradient: geometric mean" in printed
