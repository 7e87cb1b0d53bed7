"""What a build says and links, with SUNDIALS and without."""

import subprocess

from tools.setup import ROOT

UNSUPPORTED = """
#include <stan/math/names/solvers/laplace.hpp>
#include <stan/math/names/solvers/ode.hpp>
using namespace stan::math;
const auto f = [](double, const auto& y, std::ostream*) { return y; };
void call(Eigen::VectorXd y, Eigen::Matrix<fvar<var>, -1, 1> dual, std::vector<double> ts) {
  ode_bdf(f, y, 0, ts, nullptr);
  ode_adjoint_tol_ctl(f, dual, 0, ts, 1, y, 1, y, 1, 1, 1, 1, 1, 1, 1, nullptr);
  laplace_marginal(f, std::tie(dual), 1, f, std::tuple(), nullptr);
}
"""


def ask_make(*words):
    return subprocess.check_output(["make", "-sC", ROOT, *words], text=True)


def test_sundials_is_optional():
    assert "-lsundials_cvodes" in ask_make("print-LDLIBS")
    assert "sundials" not in ask_make("SUNDIALS=", "print-LDLIBS")


def test_compile_errors_name_what_is_missing():
    flags = ask_make("SUNDIALS=", "print-CPPFLAGS").split()
    command = ["g++", "-std=c++23", *flags, "-fsyntax-only", "-xc++", "-"]
    errors = subprocess.run(
        command, input=UNSUPPORTED, capture_output=True, text=True, check=False
    ).stderr
    failed = [line for line in errors.splitlines() if "static assertion failed" in line]
    for text in (
        "need SUNDIALS",
        "ode_adjoint_tol_ctl has no forward",
        "functions have no forward",
    ):
        assert any(text in line for line in failed), errors
