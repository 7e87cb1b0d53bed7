"""How many of the Stan language's functions have a twin that agrees."""

import re
from collections.abc import Set
from pathlib import Path

# What stanc writes in C++ in place of a name, or of a transform's stem.
RENAMED = {
    "lmultiply": "multiply_log",
    "lchoose": "binomial_coefficient_log",
    "std_normal_qf": "inv_Phi",
    "integrate_ode": "integrate_ode_rk45",
    "lower_bound": "lb",
    "upper_bound": "ub",
    "lower_upper_bound": "lub",
    "cholesky_factor_corr": "cholesky_corr",
    "cholesky_factor_cov": "cholesky_factor",
}


def stanc_names() -> list[str]:
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    return re.sub(r"#.*", "", text).split()


def cpp_name(name: str) -> str:
    stem, _, form = name.rpartition("_")
    if form in ("constrain", "jacobian", "unconstrain"):
        return f"{RENAMED.get(stem, stem)}_{'free' if form == 'unconstrain' else 'constrain'}"
    return RENAMED.get(name, name)


def coverage(agreeing: Set[str]) -> str:
    names = stanc_names()
    count = sum(cpp_name(name) in agreeing for name in names)
    return f"{count} of the {len(names)} names in stanc's table have a twin that agrees"
