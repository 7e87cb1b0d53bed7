"""The library works by inclusion alone, with none of its own make fragments."""

import subprocess
from statistics import mean

import pytest

from tools import draws
from tools.setup import ROOT


def test_two_units_link_with_no_library_of_ours(tmp_path):
    asked = ["make", "-sC", ROOT, "print-GEMEL_PACKAGE_CPPFLAGS"]
    flags = ["-std=c++23", f"-I{ROOT}", *subprocess.check_output(asked, text=True).split()]
    # The second unit shows that every definition may appear twice.
    (tmp_path / "second.cpp").write_text("#include <stan/math.hpp>\n")
    sources = [ROOT / "examples/regression.cpp", tmp_path / "second.cpp"]
    subprocess.run(
        ["g++", *flags, "-DGEMEL_NO_LIBMVEC", *sources, "-ltbb", "-o", tmp_path / "a"], check=True
    )
    found = draws.columns(subprocess.check_output([tmp_path / "a"], text=True))
    means = [mean(column) for column in found.values()]
    assert means == pytest.approx([0.3, 1, -0.5, 0], abs=0.2)
