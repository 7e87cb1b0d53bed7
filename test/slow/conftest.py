"""These suites build as a user would, with the default flags, each in its own copy of CmdStan."""

import os
from pathlib import Path
from statistics import mean

import pytest

from bench.builds import prepare
from tools.setup import ROOT


@pytest.fixture(scope="module")
def cmdstan(request):
    work = ROOT / "build/slow" / request.path.stem
    prepare(Path(os.environ["CMDSTAN"]), work)
    return work / "cmdstan"


@pytest.fixture
def expect_example_posterior():
    """Takes the draws of alpha and of each beta in examples/regression.stan."""

    def expect(*columns):
        assert [mean(column) for column in columns] == pytest.approx([0.3, 1, -0.5, 0], abs=0.2)

    return expect
