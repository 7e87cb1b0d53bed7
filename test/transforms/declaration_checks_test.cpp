#include <stan/math/names/transforms/declaration_checks.hpp>
#include <test/support/samples.hpp>

namespace gemel::test {
namespace {

namespace math = stan::math;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// Accepts `good` in every form. Rejects `bad`, and a NaN in any place, within an array.
template <class T>
void expect_check(auto check, const T& good, const T& bad, const std::string& message) {
  const math::nested_rev_autodiff scope;
  check(good);
  check(math::to_var_value(good));
  check(good.template cast<Dual<var>>());
  GEMEL_EXPECT_ERROR(check(std::vector{good, bad}), std::domain_error, "f: x[2]" + message);
  for (Index i = 0; i < good.size(); ++i) {
    T spoilt = good;
    spoilt(i) = nan;
    GEMEL_EXPECT_ERROR(check(std::vector{spoilt}), std::domain_error, "f: x[1]");
  }
}

#define GEMEL_CHECK(name) [](const auto& x) { math::check_##name("f", "x", x); }

TEST(DeclarationChecks, Vectors) {
  expect_check(GEMEL_CHECK(simplex), vector_of({0, 1 + 5e-9}), vector_of({1.5, -0.5}),
               "[2] is -0.5");
  expect_check(GEMEL_CHECK(simplex), vector_of({1}), vector_of({0.5, 0.5 + 2e-8}),
               " has a sum of 1.0000000");
  expect_check(GEMEL_CHECK(unit_vector), vector_of({0.6, -0.8}), vector_of({1, 1}),
               " has a squared norm of 2");
  expect_check(GEMEL_CHECK(ordered), vector_of({-inf, 0, inf}), vector_of({1, 1}),
               "[2] is 1, but must be greater");
  expect_check(GEMEL_CHECK(positive_ordered), vector_of({0, 1}), vector_of({-1, 1}), "[1] is -1");
  expect_check(GEMEL_CHECK(sum_to_zero), vector_of({-2, 2}), vector_of({1, 2}), " has a sum of 3");
}

TEST(DeclarationChecks, Matrices) {
  const MatrixXd rows{{0.25, 0.75}, {1, 0}};
  const MatrixXd columns = rows.transpose();
  const MatrixXd correlation{{1, 0.5}, {0.5, 1}};
  const MatrixXd factor{{1, 0}, {0.6, 0.8}};
  expect_check(GEMEL_CHECK(stochastic_row), rows, columns, " has a sum of 1.25 in row 1");
  expect_check(GEMEL_CHECK(stochastic_column), columns, rows, " has a sum of 1.25 in column 1");
  expect_check(GEMEL_CHECK(sum_to_zero), MatrixXd{{1, -1}, {-1, 1}}, MatrixXd{{1, 1}, {-1, -1}},
               " has a sum of 2 in row 1");
  expect_check(GEMEL_CHECK(cov_matrix), MatrixXd(1e-12 * correlation), MatrixXd{{1, 1}, {1, 1}},
               " is not positive definite");
  expect_check(GEMEL_CHECK(cov_matrix), correlation, rows, "[2, 1] is 1, but must be equal");
  expect_check(GEMEL_CHECK(corr_matrix), correlation, MatrixXd(2 * correlation), "[1, 1] is 2");
  expect_check(GEMEL_CHECK(corr_matrix), correlation, MatrixXd{{1, 2}, {2, 1}},
               " is not positive definite");
  expect_check(GEMEL_CHECK(cholesky_factor), MatrixXd{{2}, {-3}}, correlation, "[1, 2] is 0.5");
  expect_check(GEMEL_CHECK(cholesky_factor), factor, MatrixXd{{1, 0}}, " has more columns");
  expect_check(GEMEL_CHECK(cholesky_factor_corr), factor, MatrixXd(-factor), "[1, 1] is -1");
  expect_check(GEMEL_CHECK(cholesky_factor_corr), factor, MatrixXd(2 * factor),
               " has a squared norm of 4 in row 1");
}

TEST(DeclarationChecks, Shapes) {
  GEMEL_EXPECT_ERROR(GEMEL_CHECK(simplex)(wavy(0)), std::invalid_argument, "is empty");
  GEMEL_EXPECT_ERROR(GEMEL_CHECK(stochastic_row)(wavy(2, 0)), std::invalid_argument, "is empty");
  GEMEL_EXPECT_ERROR(GEMEL_CHECK(corr_matrix)(wavy(3, 2)), std::invalid_argument, "is 3 by 2");
  EXPECT_NO_THROW(GEMEL_CHECK(cov_matrix)(wavy(0, 0)));
  EXPECT_NO_THROW(GEMEL_CHECK(ordered)(wavy(0)));
}

}  // namespace
}  // namespace gemel::test
