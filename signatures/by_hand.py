"""Calls of the functions that take a function. stanc's table lists only some of them."""

import re
from collections.abc import Iterator

from signatures.calls import Call, can_vary
from signatures.domains import ANY, BINARY, DATA, ORDERED, exactly, within
from signatures.inputs import Domain, Input
from signatures.table import Type, split_list

FUNCTIONS = """
  vector decay(real t, vector y, real rate) { return t - rate * y .* reverse(y); }
  array[] real old_decay(real t, array[] real y, array[] real theta, data array[] real x_r,
                         data array[] int x_i) {
    return {x_r[1] - theta[1] * y[2], theta[2] * y[1], -y[3] * x_i[1]};
  }
  vector residual(real t, vector y, vector slope, real rate) { return slope + rate * t * y; }
  vector cubic(vector y, real rate) { return y .* y .* y + rate * y - 2; }
  vector old_cubic(vector y, vector theta, data array[] real x_r, data array[] int x_i) {
    return y .* y .* y + theta .* y - x_r[1];
  }
  real integrand(real x, real xc, array[] real theta, data array[] real x_r, data array[] int x_i) {
    return exp(-theta[1] * x) * x_r[1];
  }
  vector shard(vector shared, vector own, data array[] real x_r, data array[] int x_i) {
    return shared .* own * x_r[1] + x_i[1];
  }
  real partial_sum(array[] real slice, int start, int end, vector mu) {
    return normal_lpdf(slice | mu[start:end], 1);
  }
  real likelihood(vector theta, vector mu, array[] int counts) {
    return poisson_log_lpmf(counts | theta + mu);
  }
  matrix kernel(array[] real x, real rate) { return add_diag(gp_exp_quad_cov(x, 1, rate), 0.1); }
"""

VARIABLES: dict[str, tuple[str, Domain]] = {
    "rate": ("real", ANY),
    "start": ("real", within(0, 0.1)),
    "end": ("real", within(1, 2)),
    "state": ("vector", ANY),
    "mu": ("vector", ANY),
    "y": ("array[] real", ANY),
    "theta": ("array[] real", ANY),
    "times": ("array[] real", ORDERED),
    "shards": ("array[] vector", ANY),
    "guess": ("vector", DATA),
    "rest": ("vector", Domain(values=(0,), data_only=True)),
    "tolerances": ("vector", Domain(values=(1e-10,), data_only=True)),
    "fixed_times": ("array[] real", Domain(form="ordered", data_only=True)),
    "x_r": ("array[] real", DATA),
    "x_rs": ("array[,] real", DATA),
    "x_i": ("array[] int", ANY),
    "x_is": ("array[,] int", ANY),
    "flags": ("array[] int", BINARY),
    "groups": ("array[] int", exactly(1, 2, 3)),
}

CONTROL = "1e-10, 1e-10, 100000"
OPTIONS = "(guess, 1e-10, 100, 1, 0, 1)"


def texts() -> Iterator[str]:
    for method in ("rk45", "ckrk", "adams", "bdf"):
        yield f"ode_{method}(decay, state, start, times, rate) => array[] vector"
        yield f"ode_{method}_tol(decay, state, start, times, {CONTROL}, rate) => array[] vector"
    yield (
        "ode_adjoint_tol_ctl(decay, state, start, times, 1e-10, tolerances, 1e-10, tolerances, "
        "1e-10, 1e-10, 100000, 100, 1, 2, 2, rate) => array[] vector"
    )
    old_ode = "old_decay, y, start, times, theta, x_r, x_i"
    yield f"integrate_ode({old_ode}) => array[,] real"
    for more in ("", f", {CONTROL}"):
        suffix = "_tol" if more else ""
        for method in ("rk45", "adams", "bdf"):
            yield f"integrate_ode_{method}({old_ode}{more}) => array[,] real"
        for method in ("", "_newton"):
            yield f"algebra_solver{method}(old_cubic, guess, mu, x_r, x_i{more}) => vector"
        for method in ("newton", "powell"):
            yield f"solve_{method}{suffix}(cubic, guess{more}, rate) => vector"
        yield f"dae{suffix}(residual, guess, rest, 0.0, fixed_times{more}, rate) => array[] vector"
    for more in ("", ", 1e-8"):
        yield f"integrate_1d(integrand, start, end, theta, x_r, x_i{more}) => real"
    yield "map_rect(shard, mu, shards, x_rs, x_is) => vector"
    for kind in ("", "_static"):
        yield f"reduce_sum{kind}(partial_sum, y, 1, mu) => real"

    likelihoods = {
        "": "likelihood, (mu, x_i)",
        "_bernoulli_logit": "flags, groups, mu",
        "_poisson_log": "x_i, groups, mu",
        "_neg_binomial_2_log": "x_i, groups, state, mu",
    }
    for family, leading in likelihoods.items():
        for suffix, more in (("", ""), ("_tol", f", {OPTIONS}")):
            arguments = f"{leading}, 1, kernel, (x_r, rate){more}"
            density = family and f"{family}_lpmf"
            yield f"laplace_marginal{suffix}{density}({arguments}) => real"
            yield f"laplace_latent{suffix}{family}_rng({arguments}) => vector"


def call_from(text: str) -> Call:
    name, _, rest = text.partition("(")
    arguments, _, result = rest.partition(") => ")
    used = [word for word in VARIABLES if re.search(rf"\b{word}\b", arguments)]
    inputs = []
    for i, word in enumerate(used):
        arguments = re.sub(rf"\b{word}\b", f"{{{i}}}", arguments)
        inputs.append(Input(Type.parse(VARIABLES[word][0]), VARIABLES[word][1], i))
    active = tuple(can_vary(name, x) for x in inputs)
    parts = tuple(split_list(arguments))
    return Call(text, name, parts, tuple(inputs), active, Type.parse(result), True, by_hand=True)


CALLS = [call_from(text) for text in texts()]
