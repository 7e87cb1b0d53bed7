"""CmdStanPy, as doc/clients.md shows it."""

import shutil
from pathlib import Path

import cmdstanpy
import pytest

from tools.setup import ROOT
from tools.suites import Configuration


@pytest.fixture
def compiled(cmdstan, tmp_path):
    cmdstanpy.set_cmdstan_path(str(cmdstan))

    def compile(program, settings=(), **options):
        copy = shutil.copy(ROOT / program, tmp_path)
        settings = {"MATH": f"{ROOT}/", **dict(settings)}
        return cmdstanpy.CmdStanModel(stan_file=copy, cpp_options=settings, **options)

    return compile


def printed(fit):
    return Path(fit.stdout_files[0]).read_text()


def test_sampling(compiled, expect_example_posterior):
    fit = compiled("examples/regression.stan").sample(seed=1, show_progress=False)
    assert "math_library = Gemel" in printed(fit)
    expect_example_posterior(fit.alpha, *fit.beta.T)
    assert fit.summary()["R_hat"].max() < 1.02


def test_threads(compiled):
    model = compiled("test/cmdstan/programs/parallel.stan", {"STAN_THREADS": True})
    plain, parallel = (
        model.sample({"way": way}, seed=1, chains=2, threads_per_chain=2, show_progress=False)
        for way in (0, 1)
    )
    assert "num_threads = 4" in printed(parallel)
    assert parallel.mu.mean(axis=0) == pytest.approx(plain.mu.mean(axis=0), abs=0.06)


@pytest.mark.skipif(not Configuration.from_environment().opencl, reason="needs OpenCL")
def test_opencl(compiled, expect_example_posterior, monkeypatch):
    model = compiled(
        "examples/regression.stan", {"STAN_OPENCL": True}, stanc_options={"use-opencl": True}
    )
    monkeypatch.setenv("GEMEL_OPENCL_FORCE", "1")
    monkeypatch.setenv("GEMEL_OPENCL_PRINT", "1")
    fit = model.sample(seed=1, chains=1, show_progress=False)
    assert "__kernel" in printed(fit)
    expect_example_posterior(fit.alpha, *fit.beta.T)


def test_a_users_header_gives_derivatives_in_each_way(compiled):
    model = compiled("examples/external.stan", user_header=ROOT / "examples/user_header.hpp")
    for way in range(1, 5):
        found = model.log_prob({"a": 2, "x": [1, 2, 3]}, {"way": way})
        assert list(found.iloc[0]) == [-28, -14, -4, -8, -12]
