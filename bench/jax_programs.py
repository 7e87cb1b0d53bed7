"""Prints the seconds that JAX takes for the gradient of one of bench/programs, host to host.

python -m bench.jax_programs NAME DATA.json SECONDS, with a Python that has JAX.
"""

import importlib
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bench.rival import best_seconds

jax = importlib.import_module("jax")
jax.config.update("jax_enable_x64", True)
np = jax.numpy
stats = importlib.import_module("jax.scipy.stats")
special = importlib.import_module("jax.scipy.special")

# The number of parameters, the likelihood of them and of the data, and that data.
Program = tuple[int, Callable[..., Any], tuple[Any, ...]]


def wave(count: int, rate: Any = 1) -> Any:
    return np.sin(np.arange(1.0, count + 1) * rate)


def predictors(data: dict[str, Any]) -> Any:
    return np.stack([wave(data["N"], 0.37 + 0.011 * (k + 1)) for k in range(data["K"])], axis=1)


def normal_iid(data: dict[str, Any]) -> Program:
    return 2, lambda p, y: stats.norm.logpdf(y, p[0], np.exp(p[1])).sum(), (wave(data["N"]),)


def logistic_glm(data: dict[str, Any]) -> Program:
    def likelihood(p: Any, x: Any, y: Any) -> Any:
        return jax.nn.log_sigmoid((2 * y - 1) * (p[0] + x @ p[1:])).sum()

    return data["K"] + 1, likelihood, (predictors(data), np.array(data["y"]))


def negbin_glm(data: dict[str, Any]) -> Program:
    def likelihood(p: Any, x: Any, y: Any) -> Any:
        eta, phi = p[0] + x @ p[2:], np.exp(p[1])
        terms = special.gammaln(y + phi) - special.gammaln(phi) + y * eta + phi * p[1]
        return (terms - (y + phi) * np.logaddexp(eta, p[1])).sum()

    return data["K"] + 2, likelihood, (predictors(data), np.array(data["y"]))


def multilevel(data: dict[str, Any]) -> Program:
    def likelihood(p: Any, x: Any, y: Any, group: Any) -> Any:
        return stats.t.logpdf(y, 1 + np.exp(p[0]), p[3:][group] + p[1] * x, np.exp(p[2])).sum()

    n = np.arange(1, data["N"] + 1)
    x = wave(data["N"])
    return data["J"] + 3, likelihood, (x, 0.5 * x + np.cos(1.7 * n), n * 31 % data["J"])


def gp_marginal(data: dict[str, Any]) -> Program:
    def likelihood(p: Any, x: Any, y: Any) -> Any:
        alpha, rho, sigma = np.exp(p)
        k = alpha**2 * np.exp(-0.5 * ((x[:, None] - x) / rho) ** 2) + sigma**2 * np.eye(len(x))
        return stats.multivariate_normal.logpdf(y, np.zeros(len(x)), k)

    x = np.linspace(0, 50, data["N"])
    return 3, likelihood, (x, np.sin(x))


def main(name: str, path: str, seconds: str) -> None:
    size, likelihood, data = globals()[name](json.loads(Path(path).read_bytes()))
    gradient = jax.jit(jax.value_and_grad(likelihood))
    point = jax.device_get(np.full(size, 0.1))
    jax.device_get(gradient(point, *data))  # which compiles it
    print(best_seconds(lambda: jax.device_get(gradient(point, *data)), float(seconds)))


if __name__ == "__main__":
    main(*sys.argv[1:])
