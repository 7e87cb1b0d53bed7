"""Whether Gemel's output for a call agrees with Stan Math's."""

import math
import re

from signatures.calls import Call
from signatures.library import Output

NUMBER = re.compile(r"-?(?:\d[\d.]*(?:e[-+]\d+)?|inf|nan)")

# Relative to the largest number in a field.
TOLERANCES = {"data": 1e-9, "value": 1e-9, "gradient": 1e-7}
SOLVER_TOLERANCE = 1e-5

# Where the two differ on purpose: a pattern for the signature, the fields excused, the reason, and
# how far they may then differ. doc/differences.md has each of them.
KNOWN: list[tuple[str, str, str, float]] = [
    (
        r"multiply\(complex_row_vector, complex_vector\)",
        "data value gradient",
        "Stan Math conjugates the row, so that the result is not the matrix product",
        math.inf,
    ),
    (
        r"eigen\w+_sym\(complex_matrix\)",
        "gradient",
        "Stan Math gives the lower triangle the adjoint of both",
        math.inf,
    ),
    (
        r"beta_neg_binomial_(cdf|lcdf|lccdf)",
        "data value gradient",
        "Stan Math's cdf is not the sum of its masses",
        math.inf,
    ),
    (
        r"(inv_chi_square|inv_gamma|scaled_inv_chi_square|chi_square|gamma)_(cdf|lcdf|lccdf)",
        "gradient",
        "Stan Math's partial for the shape has about six digits",
        1e-4,
    ),
    (
        r"(std_)?normal_lcdf|ordered_probit",
        "gradient",
        "Stan Math's gradient has about six digits",
        1e-4,
    ),
    (
        r"laplace_marginal(_tol)?_bernoulli_logit_lpmf",
        "data value gradient",
        "Stan Math is far from the marginal likelihood",
        math.inf,
    ),
]


def is_usable(call: Call, output: Output) -> bool:
    pattern = "throws" if call.name == "not_a_number" else "throws|nan"
    return not any(re.search(pattern, text) for text in output.values())


def agree(call: Call, field: str, got: str, want: str, tolerance: float = 0) -> bool:
    """Generators need agree only in shape."""
    if NUMBER.sub("0", got) != NUMBER.sub("0", want):
        return False
    xs, ys = ([float(number) for number in NUMBER.findall(text)] for text in (got, want))
    if call.name.endswith("_rng"):
        return not any(map(math.isnan, xs))
    tolerance = tolerance or (SOLVER_TOLERANCE if call.by_hand else TOLERANCES[field])
    scale = max((abs(y) for y in ys if math.isfinite(y)), default=0)
    allowance = tolerance * scale + 1e-12
    return all(str(x) == str(y) or abs(x - y) <= allowance for x, y in zip(xs, ys, strict=True))


def excuse(call: Call, field: str, got: str, want: str) -> str:
    for pattern, fields, reason, limit in KNOWN:
        applies = re.match(pattern, call.signature) and field in fields.split()
        if applies and (limit == math.inf or agree(call, field, got, want, limit)):
            return reason
    return ""
