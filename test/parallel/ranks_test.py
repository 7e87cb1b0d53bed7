"""map_rect on three local MPI ranks."""

import subprocess

from tools import setup
from tools.setup import ROOT


def test_ranks_get_their_data_once_and_survive_a_rejection(tmp_path):
    setup.ensure("mpi")
    asked = [
        "make",
        "-s",
        "STAN_MPI=true",
        "O=0",
        "print-COMPILE.cpp",
        "print-LDFLAGS",
        "print-LDLIBS",
    ]
    flags = subprocess.check_output(asked, cwd=ROOT, text=True).split()
    flags = [flag for flag in flags if flag not in ("-c", "-DGEMEL_COMPILED")]
    libraries = [flag for flag in flags if flag.startswith("-l")]
    program = tmp_path / "ranks"
    subprocess.run(
        [*flags, "test/parallel/ranks.cpp", *libraries, "-o", program], cwd=ROOT, check=True
    )
    printed = subprocess.check_output(["mpirun", "-n", "3", program], text=True, timeout=120)
    rejection = "Powers: own is -1, but must be positive!"
    assert printed.splitlines() == [
        "120120120120 right 1",
        f"1201 {rejection}",
        f"1 {rejection}",
        "120120120120 right 1",
        "120120120120 right 2",
        "120120120120 right 2",
        "11 right 3",
        "120120120120 right 24",
        *["0.333333333"] * 3,
    ]
