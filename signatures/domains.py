"""The functions whose arguments need more than the default Domain."""

import re

from signatures.inputs import Domain, Input
from signatures.table import Signature


def within(low: float, high: float) -> Domain:
    return Domain((low, high))


def exactly(*values: float) -> Domain:
    return Domain(values=values, shape=(len(values),) if len(values) > 1 else ())


ANY = Domain()
DATA = Domain(data_only=True)
UNIT = within(0.2, 0.8)
SMALL = within(0, 0.15)
LARGE = within(4, 7)
BINARY = within(0, 1)
ONE, TWO, THREE = exactly(1), exactly(2), exactly(3)
TALL = Domain(shape=(3, 2))
PAIR = Domain(shape=(2,))
SIMPLEX = Domain(form="simplex")
ORDERED = Domain(form="ordered")
COVARIANCE = Domain(form="cov_matrix")
CORRELATION = Domain(form="corr_matrix")
FACTOR = Domain(form="cholesky_factor_cov")
CORRELATION_FACTOR = Domain(form="cholesky_factor_corr")
SPARSE = (THREE, THREE, Domain(shape=(4,)), exactly(1, 3, 2, 1), exactly(1, 3, 4, 5))
WIENER = (within(1, 2), within(1, 2), within(0.1, 0.3), within(0.4, 0.6), ANY)
PRECISION = Domain(values=(1e-10,), data_only=True)

OF_Y = "_(lpdf|lpmf|cdf|lcdf|lccdf)"
FORWARD = "_(constrain|jacobian)"

# The first pattern that matches a name, or "name/number of arguments", gives the domains of its
# leading arguments. A generator that matches none takes those of its density, less the variate.
RULES: dict[str, tuple[Domain, ...]] = {
    "acos|asin|atanh|inv_Phi|inv_erfc|log1m|logit|std_normal_qf": (UNIT,),
    "acosh": (LARGE,),
    "log1m_exp|std_normal_log_qf": (within(-3, -0.2),),
    "lambert_wm1": (within(-0.3, -0.1),),
    "abs|ceil|floor|round|trunc|step|int_step": (within(-3, 3),),
    "to_int": (Domain((-3, 3), data_only=True),),
    "binary_log_loss": (BINARY, UNIT),
    "choose|lchoose|log_diff_exp|log_inv_logit_diff|(log_)?falling_factorial|modulus": (LARGE,),
    "lmgamma": (ANY, LARGE),
    "log_mix/2": (SIMPLEX,),
    "hypergeometric_2F1|hypergeometric_3F2": (ANY, PAIR),
    "linspaced_.*": (LARGE, DATA, Domain((8, 12), data_only=True)),
    "one_hot_.*": (LARGE,),
    "quantile": (DATA, DATA),
    "block|sub_col|sub_row": (ANY, ONE, TWO, TWO, TWO),
    "segment": (ANY, ONE, ONE),
    "head|tail": (ANY, ONE),
    "to_matrix/[34]": (Domain(shape=(1, 3)), THREE, ONE, BINARY),
    "csr_(matrix_times_vector|to_dense_matrix)": SPARSE,
    "qr.*|svd.*|singular_values|generalized_inverse|t?crossprod|transpose|csr_extract.*": (TALL,),
    "to_array_2d|to_vector|to_row_vector|(inv_)?fft2|(rows|columns)_dot_self|dims": (TALL,),
    "cholesky_decompose|inverse_spd|log_determinant_spd|.*_sym|mdivide_left_spd": (COVARIANCE,),
    "mdivide_right_spd": (ANY, COVARIANCE),
    "chol2inv": (FACTOR,),
    # Transforms.
    "lower_bound_.*": (ANY, SMALL),
    "upper_bound_.*": (ANY, LARGE),
    "lower_upper_bound_.*": (ANY, SMALL, LARGE),
    f"(cholesky_factor_corr|corr_matrix){FORWARD}": (ANY, THREE),
    f"cov_matrix{FORWARD}": (ANY, TWO),
    f"cholesky_factor_cov{FORWARD}": (Domain(shape=(5,)), THREE, TWO),
    "(positive_)?ordered_unconstrain": (ORDERED,),
    "simplex_unconstrain": (SIMPLEX,),
    "unit_vector_unconstrain": (Domain(form="unit_vector"),),
    "sum_to_zero_unconstrain": (Domain(form="sum_to_zero_vector"),),
    "stochastic_row_unconstrain": (Domain(form="row_stochastic_matrix"),),
    "stochastic_column_unconstrain": (Domain(form="column_stochastic_matrix"),),
    "cov_matrix_unconstrain": (COVARIANCE,),
    "corr_matrix_unconstrain": (CORRELATION,),
    "cholesky_factor_cov_unconstrain": (FACTOR,),
    "cholesky_factor_corr_unconstrain": (CORRELATION_FACTOR,),
    # Distributions.
    f"bernoulli{OF_Y}": (BINARY, UNIT),
    "bernoulli_logit(_glm)?_lpmf": (BINARY,),
    f"binomial{OF_Y}": (ANY, LARGE, UNIT),
    f"(binomial_logit(_glm)?|beta_binomial){OF_Y}": (ANY, LARGE),
    f"skew_double_exponential{OF_Y}": (ANY, ANY, ANY, UNIT),
    f"beta_proportion{OF_Y}": (UNIT, UNIT),
    f"(uniform|discrete_range){OF_Y}": (ANY, SMALL, LARGE),
    f"pareto(_type_2)?{OF_Y}": (LARGE,),
    "hypergeometric_lpmf": (TWO, THREE, LARGE, LARGE),
    "wiener_.*/[58]": (*WIENER, ANY, within(0.05, 0.15), within(0.05, 0.15)),
    "wiener_lpdf/6": (*WIENER, ANY),
    "wiener_lpdf/7": (*WIENER, ANY, PRECISION),
    "wiener_.*/6": (*WIENER, PRECISION),
    "wiener_.*/9": (*WIENER, ANY, within(0.05, 0.15), within(0.05, 0.15), PRECISION),
    "(categorical|multinomial)_lpmf": (ANY, SIMPLEX),
    "dirichlet_lpdf": (SIMPLEX,),
    "ordered_(logistic|probit)_lpmf": (ANY, ANY, ORDERED),
    "ordered_logistic_glm_lpmf": (ANY, ANY, ANY, ORDERED),
    "multi_normal(_prec)?_lpdf": (ANY, ANY, COVARIANCE),
    "multi_normal_cholesky_lpdf": (ANY, ANY, FACTOR),
    "multi_student_t_lpdf": (ANY, ANY, ANY, COVARIANCE),
    "multi_student_t_cholesky_lpdf": (ANY, ANY, ANY, FACTOR),
    "multi_gp_lpdf": (ANY, COVARIANCE),
    "multi_gp_cholesky_lpdf": (ANY, FACTOR),
    "(inv_)?wishart_lpdf": (COVARIANCE, LARGE, COVARIANCE),
    "(inv_)?wishart_cholesky_lpdf": (FACTOR, LARGE, FACTOR),
    "lkj_corr_lpdf": (CORRELATION,),
    "lkj_corr_cholesky_lpdf": (CORRELATION_FACTOR,),
    "lkj_cov_lpdf": (COVARIANCE,),
    "gaussian_dlm_obs_lpdf": (ANY, ANY, ANY, COVARIANCE, COVARIANCE, ANY, COVARIANCE),
    "hmm_hidden_state_prob": (
        DATA,
        Domain(form="row_stochastic_matrix", data_only=True),
        Domain(form="simplex", data_only=True),
    ),
    "hmm_.*": (ANY, Domain(form="row_stochastic_matrix"), SIMPLEX),
}


def domains_of(name: str, count: int) -> tuple[Domain, ...]:
    for pattern, domains in RULES.items():
        if re.fullmatch(pattern, name) or re.fullmatch(pattern, f"{name}/{count}"):
            return domains
    if name.endswith("_rng"):
        family = name.removesuffix("_rng")
        return (domains_of(f"{family}_lpdf", 0) or domains_of(f"{family}_lpmf", 0))[1:]
    return ()


def inputs_of(signature: Signature) -> tuple[Input, ...]:
    count = len(signature.arguments)
    domains = domains_of(signature.name, count) + (ANY,) * count
    return tuple(
        # A form that suits one type of argument is no concern of another.
        Input(type, ANY if "matrix" in domain.form and type.base_rank < 2 else domain, i)
        for i, (type, domain) in enumerate(zip(signature.arguments, domains, strict=False))
    )
