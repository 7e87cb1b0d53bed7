"""CmdStanR and brms in a conda environment, with its compiler, libraries and CmdStan."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tools import cmdstan, setup
from tools.setup import ROOT

PREFIX = ROOT / "build/r"
PACKAGES = f"r-base=4.5 r-cmdstanr r-brms cmdstan={cmdstan.VERSION} eigen libboost-headers xsimd"


def test_multilevel_censored_and_threaded_models(tmp_path):
    if not (PREFIX / "bin/Rscript").exists():
        setup.install_conda_package(PACKAGES, PREFIX, dependencies=True)
    if not (PREFIX / "bin/Rscript").exists():
        pytest.skip("needs R, from micromamba, mamba or conda")
    done = subprocess.run(
        [
            setup.conda_client(),
            "run",
            "--prefix",
            PREFIX,
            "Rscript",
            Path(__file__).with_name("brms.R"),
            f"{ROOT}/",
        ],
        cwd=tmp_path,
        env=os.environ | {"MAKEFLAGS": f"-j{os.cpu_count()}"},
        capture_output=True,
        text=True,
    )
    found = re.findall(r"^found (\w+)", done.stdout, re.M)
    assert found == ["multilevel", "censored", "threaded"], done.stdout + done.stderr
