"""BridgeStan, and nutpie on top of it, as doc/clients.md shows them."""

import math
import os
import shutil

import bridgestan
import numpy
import nutpie
import pytest

from tools.setup import ROOT

pytestmark = pytest.mark.skipif(
    "BRIDGESTAN" not in os.environ, reason="needs BRIDGESTAN, a folder of BridgeStan's sources"
)

# Its log density is the sum of 3 x - exp(x), less half the square of their difference.
GAMMAS = """
parameters { vector<lower=0>[2] y; }
model { y ~ gamma(3, 1); log(y[1]) ~ normal(log(y[2]), 1); }
"""
MATH = f"MATH={ROOT}/"


def test_the_hessian_is_exact_and_an_error_arrives_as_text(tmp_path):
    (tmp_path / "gammas.stan").write_text(GAMMAS)
    settings = [MATH, "BRIDGESTAN_AD_HESSIAN=true", f"-j{os.cpu_count()}"]
    model = bridgestan.StanModel(tmp_path / "gammas.stan", make_args=settings)
    x = numpy.array([0, math.log(2)])
    _, gradient, hessian = model.log_density_hessian(x)
    assert gradient == pytest.approx([2 + x[1], 1 - x[1]], rel=1e-14)
    assert hessian == pytest.approx(numpy.array([[-2, 1], [1, -3]]), rel=1e-14)
    product = model.log_density_hessian_vector_product(x, numpy.ones(2))[1]
    assert product == pytest.approx([-1, -2], rel=1e-14)
    with pytest.raises(RuntimeError, match=r"gamma_lpdf: Random variable\[1\]"):
        model.log_density_gradient(numpy.array([math.nan, 0]))
    assert model.log_density_gradient(x)[1] == pytest.approx(gradient, rel=1e-14)


def test_nutpie_samples_on_threads(tmp_path, expect_example_posterior):
    program = shutil.copy(ROOT / "examples/regression.stan", tmp_path)
    model = nutpie.compile_stan_model(
        filename=program, extra_compile_args=[MATH, f"-j{os.cpu_count()}"]
    )
    draws = nutpie.sample(model, seed=1, chains=4, cores=4, progress_bar=False).posterior
    expect_example_posterior(draws.alpha.values.ravel(), *draws.beta.values.reshape(-1, 3).T)
