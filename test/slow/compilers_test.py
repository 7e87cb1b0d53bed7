"""Clang on the whole library, for this machine and for 64-bit Arm."""

import subprocess

from tools import draws, setup
from tools.setup import ROOT


def test_clang_builds_the_example(expect_example_posterior):
    setup.ensure("compilers")
    make = ["make", "-sC", ROOT, "CXX=clang++-22", "STAN_OPENCL=true", "O=1", "-j2"]
    folder = subprocess.check_output([*make, "print-GEMEL_BUILD"], text=True).strip()
    subprocess.run([*make, f"{folder}/examples/regression"], check=True)
    printed = subprocess.check_output([ROOT / folder / "examples/regression"], text=True)
    expect_example_posterior(*draws.columns(printed).values())


def test_an_arm_build_runs_under_emulation(tmp_path, expect_example_posterior):
    setup.ensure("compilers")
    compiler = "clang++-22 --target=aarch64-linux-gnu"
    make = ["make", "-sC", ROOT, f"CXX={compiler}", "SUNDIALS=", "O=1", "-j2"]
    library, flags = subprocess.check_output(
        [*make, "print-GEMEL_LIBRARY", "print-LINK.cpp"], text=True
    ).splitlines()
    subprocess.run([*make, library], check=True)
    # The example starts no thread, so it links without a TBB for Arm.
    sources = ["examples/regression.cpp", library, "-static", "-o", tmp_path / "arm"]
    subprocess.run([*flags.split(), *sources], cwd=ROOT, check=True)
    printed = subprocess.check_output(["qemu-aarch64", tmp_path / "arm"], text=True)
    expect_example_posterior(*draws.columns(printed).values())
