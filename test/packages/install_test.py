"""An installed copy, as pkg-config, CMake and the `gemel` command see it."""

import os
import subprocess

import pytest

from tools import setup
from tools.setup import ROOT

PROGRAM = """#include <stan/math/names/functions/gamma.hpp>
#include <cstdio>
int main() {
  const stan::math::var x = 1;
  stan::math::lgamma(x).grad();
  std::printf("%.6f", x.adj());
}
"""


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    setup.ensure("build", "packages")
    folder = tmp_path_factory.mktemp("installed") / "prefix"
    subprocess.run(["make", "-sC", ROOT, "install", f"PREFIX={folder}"], check=True)
    return folder


def test_pkg_config_builds_a_program(prefix, tmp_path):
    environment = {**os.environ, "PKG_CONFIG_PATH": str(prefix / "share/pkgconfig")}
    asked = ["pkg-config", "--cflags", "--libs", "gemel"]
    flags = subprocess.check_output(asked, env=environment, text=True).split()
    assert not any(str(ROOT) in flag for flag in flags)
    (tmp_path / "a.cpp").write_text(PROGRAM)
    subprocess.run(["g++", "a.cpp", *flags], cwd=tmp_path, check=True)
    assert subprocess.check_output([tmp_path / "a.out"], text=True) == "-0.577216"


@pytest.mark.parametrize(
    "line", ["find_package(gemel 0.2 REQUIRED)", f"add_subdirectory({ROOT} g)"]
)
def test_cmake_gives_the_target(prefix, tmp_path, line):
    (tmp_path / "a.cpp").write_text(PROGRAM)
    (tmp_path / "CMakeLists.txt").write_text(
        f"cmake_minimum_required(VERSION 4.4)\nproject(a CXX)\n{line}\n"
        "add_executable(a a.cpp)\ntarget_link_libraries(a gemel::math)\n"
    )
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    subprocess.run(["cmake", "-S", tmp_path, "-B", tmp_path / "b", *options], check=True)
    commands = (tmp_path / "b/compile_commands.json").read_text()
    assert (
        f"{prefix / 'share/gemel' if 'find' in line else ROOT}/stan/math/tape/tape.cpp" in commands
    )
    assert "/opencl/" not in commands
    subprocess.run(["make", "-sC", tmp_path / "b", "a.o"], check=True)


def test_the_command_names_the_installed_copy(prefix, tmp_path):
    (tmp_path / "make").mkdir()
    (tmp_path / "makefile").write_text("CMDSTAN_VERSION := 2.39.0\n")
    subprocess.run([prefix / "bin/gemel", "switch", tmp_path], check=True)
    assert f"MATH = {prefix}/share/gemel/\n" in (tmp_path / "make/local").read_text()
