#include <stan/math/names/solvers/algebra.hpp>
#include <stan/math/names/solvers/integrate.hpp>

#include <test/solvers/expect.hpp>

#include <numbers>

namespace gemel::test {
namespace {

using namespace stan::math;

// Two numbers from their product and their difference.
const auto factors = [](const auto& y, std::ostream*, const auto& p) {
  return column(y[0] * y[1] - p[0], y[0] - y[1] - p[1]);
};

template <class S>
Column<S> exact_factors(const Column<S>& p) {
  const S root = sqrt(p[1] * p[1] + 4 * p[0]);
  return column((root + p[1]) / 2, (root - p[1]) / 2);
}

TEST(Roots, MatchAClosedFormUnderEachName) {
  const auto older = [](const auto& y, const auto& p, const auto&, const auto&,
                        std::ostream* msgs) { return factors(y, msgs, p); };
  const Eigen::VectorXd guess = column(30.0, 0.5);
  using P = const Column<var>&;
  const std::vector<VarMap> solvers{
      [&](P p) { return solve_newton(factors, guess, nullptr, p); },
      [&](P p) { return solve_powell(factors, guess, nullptr, p); },
      [&](P p) { return solve_newton_tol(factors, guess, 0, 1e-8, 50, nullptr, p); },
      [&](P p) { return solve_powell_tol(factors, p, 1e-8, 1e-8, 50, nullptr, p); },
      [&](P p) { return algebra_solver(older, guess, p, {}, {}); },
      [&](P p) { return algebra_solver_newton(older, guess, p, {}, {}, nullptr, 1e-9, 1e-9, 50); }};
  for (const VarMap& solver : solvers) {
    expect_same_map(solver, exact_factors<var>, column(6.0, 1.5), 1e-11);
  }
}

TEST(Roots, GiveTheHessian) {
  using D = Dual<var>;
  expect_same_hessian(
      [](const Column<D>& p) { return solve_newton(factors, column(3.0, 1.0), nullptr, p)[0]; },
      [](const Column<D>& p) { return exact_factors(p)[0]; }, column(6.0, 1.5), 1e-9);
}

enum Equations { valley, saturating, singular_at_start, no_root, throwing, too_long };

Eigen::VectorXd search(RootMethod method, Equations kind, const Eigen::VectorXd& guess,
                       double steps = 200) {
  const auto f = [&]<class Y>(const Y& y, std::ostream*) -> Y {
    switch (kind) {
      case valley:
        return column(1e4 * (y[1] - y[0] * y[0]), 1e3 * (1 - y[0]));
      case saturating:
        return column(y[0] / sqrt(1 + y[0] * y[0]), log(y[1]));
      case singular_at_start:
        return column(y[0] + y[1] - 3, y[0] * y[0] + y[1] - 3 - y[0] * y[1] / 2 + y[0]);
      case no_root:
        return column(y[0] * y[0] + 1, y[1]);
      case throwing:
        throw UsersError();
      default:
        return column(y[0], y[0], y[0]);
    }
  };
  return method == RootMethod::newton ? solve_newton_tol(f, guess, 1e-3, 1e-6, steps, nullptr)
                                      : solve_powell_tol(f, guess, 1e-10, 1e-6, steps, nullptr);
}

TEST(Roots, AreFoundFromPoorGuessesOrRejected) {
  for (const RootMethod method : {RootMethod::newton, RootMethod::powell}) {
    expect_close(search(method, valley, column(-1.2, 1.0)), column(1.0, 1.0), 1e-9);
    expect_close(search(method, saturating, column(3.0, 20.0)), column(0.0, 1.0), 1e-9);
    expect_error("used max_num_steps", [&] { search(method, valley, column(-1.2, 1.0), 1); });
    expect_error("above the function tolerance",
                 [&] { search(method, no_root, column(2.0, 1.0)); });
    expect_error("Initial guess[2] is inf", [&] { search(method, valley, column(2.0, inf)); });
    expect_error<UsersError>("own", [&] { search(method, throwing, column(2.0, 1.0)); });
    expect_error<std::invalid_argument>("result",
                                        [&] { search(method, too_long, column(2.0, 1.0)); });
  }
  expect_error("is stuck", [] { search(RootMethod::newton, singular_at_start, column(0.0, 0.0)); });
  EXPECT_NEAR(search(RootMethod::powell, singular_at_start, column(0.0, 0.0)).sum(), 3, 1e-9);
  expect_error("singular at the root",
               [] { solve_newton(factors, column(0.0, 0.0), nullptr, column(var(0), 0)); });
}

enum Integrand { decay, bell, beta_kernel, pole, users };

const auto integrand = []<class Theta>(const auto& x, double complement, const Theta& theta,
                                       const auto&, const std::vector<int>& kind,
                                       std::ostream*) -> ResultScalar<decltype(x), Theta> {
  switch (kind[0]) {
    case decay:
      return theta[1] * exp(-theta[0] * x);
    case bell:
      return exp(-(x - theta[1]) * (x - theta[1]) * theta[0]);
    case beta_kernel:
      return theta[1] *
             exp((theta[0] - 1) * std::log(complement > 0 ? complement : 1 - plain_value(x)));
    case pole:
      return theta[0] / (x - 0.3);
    default:
      throw UsersError();
  }
};

template <class S>
S area(Integrand kind, const S& a, const S& b, const S& first, const S& second) {
  return integrate_1d(integrand, a, b, std::vector{first, second}, {}, {kind});
}

template <class S>
S exact_decay(const Column<S>& x) {
  return x[3] * (exp(-x[2] * x[0]) - exp(-x[2] * x[1])) / x[2];
}

TEST(Integrals, DifferentiateLimitsAndParameters) {
  for (const auto& [a, b] : {std::pair(0.5, 2.0), {-1.0, 2.0}, {-3.0, -1.0}, {1.0, 1.0}}) {
    expect_same_map(
        [](const Column<var>& x) { return column(area(decay, x[0], x[1], x[2], x[3])); },
        [](const Column<var>& x) { return column(exact_decay(x)); }, column(a, b, 1.3, 0.7), 1e-11);
  }
  EXPECT_NEAR(area(decay, 0.5, 2.0, 1.3, 0.7), exact_decay(column(0.5, 2.0, 1.3, 0.7)), 1e-12);
}

TEST(Integrals, ReachInfinityAndSingularEnds) {
  expect_same_map(
      [](const Column<var>& x) {
        return column(area<var>(decay, x[1], inf, x[0], 1), area<var>(decay, -inf, x[1], -x[0], 1),
                      area<var>(bell, -inf, inf, x[0], x[1]),
                      area<var>(beta_kernel, 0, 1, x[0], x[1]),
                      area<var>(decay, inf, inf, x[0], 1));
      },
      [](const Column<var>& x) {
        return column(exp(-x[0] * x[1]) / x[0], exp(x[0] * x[1]) / x[0],
                      sqrt(std::numbers::pi / x[0]), x[1] / x[0], 0);
      },
      column(0.2, -1.5), 1e-9);
}

TEST(Integrals, GiveTheHessian) {
  using D = Dual<var>;
  expect_same_hessian([](const Column<D>& x) { return area(decay, x[0], x[1], x[2], x[3]); },
                      exact_decay<D>, column(-0.5, 2.0, 1.3, 0.7), 1e-9);
}

TEST(Integrals, RejectWhatDoesNotConverge) {
  expect_error("The integral", [] { area(pole, 0.0, 1.0, 1.0, 1.0); });
  expect_error("The integral", [] { area<var>(decay, 0, inf, -1, 1); });
  expect_error("The integral", [] { area(decay, 0.0, 1.0, std::nan(""), 1.0); });
  expect_error("Lower limit is 2", [] { area(decay, 2.0, 1.0, 1.0, 1.0); });
  expect_error<UsersError>("own", [] { area<var>(users, 0, 1, 1, 1); });
}

// The root of an integral: each solver opens its scopes inside the other's.
TEST(Solvers, Nest) {
  const auto f = []<class Y>(const Y& y, std::ostream*, const auto& rate) {
    return column(area<ScalarOf<Y>>(decay, 0, y[0], rate, 1) - 0.5);
  };
  expect_same_map([&](const Column<var>& x) { return solve_newton(f, column(1.0), nullptr, x[0]); },
                  [](const Column<var>& x) { return column(-log(1 - x[0] / 2) / x[0]); },
                  column(0.8), 1e-9);
}

// x0^2 exp(x1), whose derivatives are written out below.
const auto bump = [](const auto& x) { return x[0] * x[0] * exp(x[1]); };

TEST(Derivatives, MatchWrittenOutOnes) {
  const Eigen::VectorXd x = column(3.0, 0.5);
  const double e = std::exp(0.5);
  Eigen::MatrixXd second(2, 2);
  second << 2 * e, 6 * e, 6 * e, 9 * e;
  double value = 0;
  Eigen::VectorXd vector;
  Eigen::MatrixXd matrix;
  gradient(bump, x, value, vector);
  expect_close(column(value, vector[0], vector[1]), column(9 * e, 6 * e, 9 * e), 1e-15);
  hessian(bump, x, value, vector, matrix);
  expect_close(matrix, second, 1e-15);
  hessian_times_vector(bump, x, column(1.0, -2.0), value, vector);
  expect_close(vector, column(-10 * e, -12 * e), 1e-15);
  jacobian([](const Column<var>& y) { return column(bump(y), y[1], 4); }, x, vector, matrix);
  expect_close(vector, column(9 * e, 0.5, 4.0), 1e-15);
  expect_close(matrix.reshaped(), column(6 * e, 0.0, 0.0, 9 * e, 1.0, 0.0), 1e-15);
}

TEST(Derivatives, NestInEachOther) {
  const double e = std::exp(0.5);
  double value = 0;
  Eigen::VectorXd slope;
  // Reverse inside reverse: the inner gradient is data, and leaves the outer tape alone.
  gradient(
      [](const Column<var>& x) {
        const var before = x[0] * x[1];
        double unused = 0;
        Eigen::VectorXd inner;
        gradient(bump, value_of(x), unused, inner);
        return before * inner[0];
      },
      column(3.0, 0.5), value, slope);
  expect_close(slope, column(3 * e, 18 * e), 1e-15);
  // Forward over forward over reverse: the gradient of the mixed second derivative, 2 x0 exp(x1).
  gradient(
      [](const Column<var>& x) {
        using D = Dual<Dual<var>>;
        return bump(column(D({x[0], 1}, 0), D(x[1], 1))).d_.d_;
      },
      column(3.0, 0.5), value, slope);
  expect_close(column(value, slope[0], slope[1]), column(6 * e, 2 * e, 6 * e), 1e-15);
}

}  // namespace
}  // namespace gemel::test
