#include <stan/math/names/multivariate/ordinal.hpp>
#include <stan/math/names/transforms/ordered.hpp>
#include <test/multivariate/arguments.hpp>

namespace gemel::test::ordinal_cases {
namespace {

const std::vector<int> n{1, 3, 3, 2};
const VectorXd c = math::ordered_constrain(wavy(2));

TEST(Ordinal, Values) {
  GEMEL_EXPECT_DENSITY(math::ordered_logistic_lpmf(n, wavy(4), c), -6.4888269950928654);
  GEMEL_EXPECT_DENSITY(math::ordered_logistic_lpmf<true>(n, taped(wavy(4)), std::vector(4, c)),
                       -6.4888269950928654);
  GEMEL_EXPECT_DENSITY(math::ordered_probit_lpmf(n, wavy(4), c), -8.9816915473033401);
  GEMEL_EXPECT_DENSITY(math::ordered_logistic_lpmf(1, 0.5, wavy(0)), 0);
  GEMEL_EXPECT_DENSITY(math::ordered_probit_lpmf(1, 0.5, wavy(0)), 0);
}

TEST(Ordinal, Tails) {
  const VectorXd unit = vector_of({0, 1});
  GEMEL_EXPECT_DENSITY(math::ordered_logistic_lpmf(2, 2000.0, unit),
                       std::log(std::expm1(1)) - 2000);
  GEMEL_EXPECT_DENSITY(math::ordered_logistic_lpmf(2, 0.0, vector_of({0, 1e-30})),
                       std::log(1e-30 / 4));
  EXPECT_DOUBLE_EQ(math::ordered_logistic_lpmf(3, 101.0, unit), -std::exp(-100));
  // mpmath gives log(Phi(-50) - Phi(-51)).
  GEMEL_EXPECT_DENSITY(math::ordered_probit_lpmf(2, 51.0, unit), -1254.8313611394199);
  GEMEL_EXPECT_DENSITY(math::ordered_probit_lpmf(2, -50.0, unit), -1254.8313611394199);
  GEMEL_EXPECT_DENSITY(math::ordered_probit_lpmf(2, 1e20, unit), -5e39);
  GEMEL_EXPECT_DENSITY(math::ordered_probit_lpmf(2, 0.0, vector_of({0, 1e-30})),
                       std::log(1e-30) - half_log_two_pi);
}

TEST(Ordinal, Derivatives) {
  expect_two_derivatives(
      [](const auto& lambda, const auto& cuts) {
        const std::vector<int> outcomes{1, 3, 3, 2, 2, 2, 1};
        return std::vector{math::ordered_logistic_lpmf(outcomes, lambda, cuts),
                           math::ordered_probit_lpmf(outcomes, lambda, cuts)};
      },
      VectorXd(3 * wavy(7)), c);
  expect_gradient([](const auto& lambda,
                     const auto& cuts) { return math::ordered_logistic_lpmf(2, lambda, cuts); },
                  0.3, c);
}

TEST(Ordinal, Errors) {
  GEMEL_EXPECT_ERROR(math::ordered_logistic_lpmf(4, 0.5, c), std::domain_error, "[1, 3]");
  GEMEL_EXPECT_ERROR(math::ordered_logistic_lpmf(1, inf, c), std::domain_error, "Location");
  GEMEL_EXPECT_ERROR(math::ordered_logistic_lpmf(1, 0.5, wavy(2)), std::domain_error, "previous");
  GEMEL_EXPECT_ERROR(math::ordered_logistic_lpmf(1, 0.5, vector_of({0, inf})), std::domain_error,
                     "finite");
  GEMEL_EXPECT_ERROR(math::ordered_logistic_lpmf(n, wavy(3), c), std::invalid_argument, "Location");
  GEMEL_EXPECT_ERROR(math::ordered_logistic_lpmf(n, wavy(4), std::vector{c}), std::invalid_argument,
                     "Cut");
}

TEST(Ordinal, Draws) {
  const auto cut = [](double k) {
    return k < 1 ? -inf : k > 2 ? inf : c[static_cast<Index>(k) - 1] - 0.9;
  };
  expect_fit([](Rng& rng) { return math::ordered_logistic_rng(0.9, c, rng); },
             [&](double k) { return 1 / (1 + std::exp(-cut(k))); }, true);
  expect_fit([](Rng& rng) { return math::ordered_probit_rng(0.9, c, rng); },
             [&](double k) { return standard_normal_cdf(cut(k)); }, true);
}

}  // namespace
}  // namespace gemel::test::ordinal_cases
