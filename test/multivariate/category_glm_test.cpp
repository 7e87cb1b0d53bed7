// Categorical and ordinal regression, against the plain densities a row at a time.
#include <stan/math/names/multivariate/categorical_glm.hpp>
#include <stan/math/names/multivariate/ordinal.hpp>
#include <test/multivariate/arguments.hpp>
#include <test/support/parity.hpp>

namespace gemel::test::category_glm_cases {
namespace {

using math::categorical_logit_glm_lpmf;
using math::ordered_logistic_glm_lpmf;

const MatrixXd x{{0.5, -1}, {0.7, 0.2}, {-0.3, 1.1}};
const Eigen::RowVectorXd row = x.row(0);
const MatrixXd weights{{0.1, 0.2, -0.4}, {1, -0.5, 0.3}};
const VectorXd alpha{{0.3, -0.2, 0.6}};
const VectorXd beta{{0.4, -0.9}};
const VectorXd cuts{{-0.5, 0.8}};
const std::vector<int> y{1, 3, 2};

TEST(CategoricalGlm, Values) {
  GEMEL_EXPECT_DENSITY(categorical_logit_glm_lpmf(y, x, alpha, weights), -5.6036086894463164);
  GEMEL_EXPECT_DENSITY(categorical_logit_glm_lpmf<true>(y, x, taped(alpha), weights),
                       -5.6036086894463164);
  GEMEL_EXPECT_DENSITY(categorical_logit_glm_lpmf<true>(y, x, alpha, weights), 0);
  GEMEL_EXPECT_DENSITY(categorical_logit_glm_lpmf(2, x, alpha, weights), -5.0936086894463166);
  GEMEL_EXPECT_DENSITY(categorical_logit_glm_lpmf(y, row, alpha, weights), -3.5625771258330179);
  GEMEL_EXPECT_DENSITY(categorical_logit_glm_lpmf(2, row, alpha, weights), -0.73752570861100608);
  GEMEL_EXPECT_DENSITY(categorical_logit_glm_lpmf(2, MatrixXd(0, 2), alpha, weights), 0);
  GEMEL_EXPECT_DENSITY(categorical_logit_glm_lpmf(1, x, vector_of({2}), MatrixXd(beta)), 0);
}

TEST(CategoricalGlm, TiesAndTails) {
  const MatrixXd none = MatrixXd::Zero(2, 3);
  const auto at = [&](int outcome, const VectorXd& logits) {
    const auto f = [&](const auto& a) { return categorical_logit_glm_lpmf(outcome, x, a, none); };
    Numbers found = weighted_gradient(flat_function<var>(f, logits), flat_values(logits));
    return std::pair(found.values[0], found.gradient[0] / found.gradient[1]);
  };
  EXPECT_DOUBLE_EQ(at(1, vector_of({7, 7, 7})).first, -3 * std::log(3));
  EXPECT_DOUBLE_EQ(at(1, vector_of({100, 0, 0})).first, -6 * std::exp(-100));
  EXPECT_DOUBLE_EQ(at(1, vector_of({100, 0, 0})).second, -2);
  EXPECT_DOUBLE_EQ(at(2, vector_of({2000, 0, 0})).first, -6000);
}

TEST(OrdinalGlm, Values) {
  GEMEL_EXPECT_DENSITY(ordered_logistic_glm_lpmf(y, x, beta, cuts), -4.3873190326596267);
  GEMEL_EXPECT_DENSITY(ordered_logistic_glm_lpmf<true>(y, x, taped(beta), cuts),
                       -4.3873190326596267);
  GEMEL_EXPECT_DENSITY(ordered_logistic_glm_lpmf(2, x, beta, cuts), -4.0155321929268499);
  GEMEL_EXPECT_DENSITY(ordered_logistic_glm_lpmf(y, row, beta, cuts), -3.694696953370137);
  GEMEL_EXPECT_DENSITY(ordered_logistic_glm_lpmf(2, row, beta, cuts), -1.3564409680132712);
  GEMEL_EXPECT_DENSITY(ordered_logistic_glm_lpmf(1, x, beta, wavy(0)), 0);
}

TEST(CategoryGlms, Derivatives) {
  expect_two_derivatives(
      [](const auto& rows, const auto& a, const auto& w, const auto& b, const auto& c) {
        return std::vector{categorical_logit_glm_lpmf(y, rows, a, w),
                           ordered_logistic_glm_lpmf(y, rows, b, c)};
      },
      x, alpha, weights, beta, cuts);
  expect_gradient(
      [](const auto& a, const auto& w) { return categorical_logit_glm_lpmf(y, row, a, w); }, alpha,
      weights);
}

// Forward mode sums the plain densities, where reverse mode goes by tiles.
TEST(CategoryGlms, ManyTiles) {
  constexpr Index rows = 263;
  std::vector<int> outcomes(rows);
  for (Index i = 0; i < rows; ++i) {
    outcomes[i] = 1 + static_cast<int>(i * i % 7 % 3);
  }
  const MatrixXd tall = wavy(rows, 2);
  expect_gradient<false>(
      [&](const auto& a, const auto& w, const auto& b, const auto& c) {
        return std::vector{categorical_logit_glm_lpmf(outcomes, tall, a, w),
                           ordered_logistic_glm_lpmf(outcomes, tall, b, c)};
      },
      alpha, weights, beta, cuts);
}

TEST(CategoryGlms, Errors) {
  using std::domain_error;
  using std::invalid_argument;
  const std::vector few{1, 2};
  const std::vector wrong{1, 0, 2};
  MatrixXd spoilt = x;
  spoilt(2, 1) = nan;
  const MatrixXd infinite = inf * weights;
  const MatrixXd tall = wavy(3, 3);
  const auto categorical = [](const auto&... args) { categorical_logit_glm_lpmf(args...); };
  GEMEL_EXPECT_ERROR(categorical(few, x, alpha, weights), invalid_argument, "Rows");
  GEMEL_EXPECT_ERROR(categorical(y, x, beta, weights), invalid_argument, "Intercept");
  GEMEL_EXPECT_ERROR(categorical(y, x, alpha, tall), invalid_argument, "Columns");
  GEMEL_EXPECT_ERROR(categorical(wrong, x, alpha, weights), domain_error, "[2] is 0");
  GEMEL_EXPECT_ERROR(categorical(y, x, alpha, infinite), domain_error, "Weight matrix[1, 1]");
  GEMEL_EXPECT_ERROR(categorical(y, spoilt, alpha, weights), domain_error, "[3, 1] is nan");
  const auto ordinal = [](const auto&... args) { ordered_logistic_glm_lpmf(args...); };
  GEMEL_EXPECT_ERROR(ordinal(few, x, beta, cuts), invalid_argument, "Rows");
  GEMEL_EXPECT_ERROR(ordinal(y, x, alpha, cuts), invalid_argument, "Columns");
  GEMEL_EXPECT_ERROR(ordinal(wrong, x, beta, cuts), domain_error, "[2] is 0");
  GEMEL_EXPECT_ERROR(ordinal(y, x, beta, beta), domain_error, "Cut points[2]");
  GEMEL_EXPECT_ERROR(ordinal(y, spoilt, beta, cuts), domain_error, "[3] is nan");
}

}  // namespace
}  // namespace gemel::test::category_glm_cases
