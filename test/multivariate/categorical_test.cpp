#include <stan/math/names/multivariate/categorical.hpp>
#include <test/multivariate/arguments.hpp>

namespace gemel::test::categorical_cases {
namespace {

const std::vector<int> outcomes{1, 3, 3, 2};

TEST(Categorical, Values) {
  GEMEL_EXPECT_DENSITY(math::categorical_lpmf(outcomes, some_simplex()), -4.5859782197086716);
  GEMEL_EXPECT_DENSITY(math::categorical_lpmf<true>(outcomes, taped(some_simplex())),
                       -4.5859782197086716);
  GEMEL_EXPECT_DENSITY(math::categorical_logit_lpmf(outcomes, wavy(3)), -5.3871861818174516);
  GEMEL_EXPECT_DENSITY(math::categorical_lpmf<true>(outcomes, some_simplex()), 0);
  GEMEL_EXPECT_DENSITY(math::categorical_logit_lpmf(std::vector<int>{}, wavy(3)), 0);
}

TEST(Categorical, Derivatives) {
  expect_two_derivatives(
      [](const auto& x) { return math::categorical_lpmf(outcomes, math::simplex_constrain(x)); },
      wavy(6));
  expect_two_derivatives([](const auto& x) { return math::categorical_logit_lpmf(outcomes, x); },
                         wavy(7));
}

TEST(Categorical, ImpossibleAndCertainOutcomes) {
  GEMEL_EXPECT_DENSITY(math::categorical_lpmf(1, vector_of({0, 1})), -inf);
  GEMEL_EXPECT_DENSITY(math::categorical_lpmf(2, vector_of({0, 1})), 0);
  GEMEL_EXPECT_DENSITY(math::categorical_logit_lpmf(1, vector_of({-inf, 5})), -inf);
  GEMEL_EXPECT_DENSITY(math::categorical_logit_lpmf(2, vector_of({-inf, 5})), 0);
  GEMEL_EXPECT_DENSITY(math::categorical_logit_lpmf(1, vector_of({0, 2000})), -2000);
  const math::nested_rev_autodiff scope;
  const auto beta = taped(vector_of({1e10, 1e10 + 100}));
  const var nearly_zero = math::categorical_logit_lpmf(2, beta);
  nearly_zero.grad();
  EXPECT_DOUBLE_EQ(nearly_zero.val(), -std::exp(-100));
  EXPECT_DOUBLE_EQ(beta[1].adj(), std::exp(-100));
}

TEST(Categorical, Errors) {
  GEMEL_EXPECT_ERROR(math::categorical_lpmf<true>(4, some_simplex()), std::domain_error, "[1, 3]");
  GEMEL_EXPECT_ERROR(math::categorical_logit_lpmf(std::vector{1, 0}, wavy(3)), std::domain_error,
                     "Random variable[2] is 0");
  GEMEL_EXPECT_ERROR(math::categorical_lpmf(1, some_sizes()), std::domain_error, "has a sum");
  GEMEL_EXPECT_ERROR(math::categorical_logit_lpmf(1, vector_of({0, nan})), std::domain_error,
                     "[2] is nan");
  GEMEL_EXPECT_ERROR(math::categorical_logit_lpmf(1, vector_of({-inf})), std::domain_error,
                     "finite");
}

TEST(Categorical, Draws) {
  const VectorXd theta = vector_of({0, 0.2, 0.5, 0, 0.3, 0});
  const VectorXd beta = theta.array().log() + 1000;
  const auto cdf = [&](double k) {
    return theta.head(std::max<Index>(static_cast<Index>(k), 0)).sum();
  };
  expect_fit([&](Rng& rng) { return math::categorical_rng(theta, rng); }, cdf, true);
  expect_fit([&](Rng& rng) { return math::categorical_logit_rng(beta, rng); }, cdf, true);
}

}  // namespace
}  // namespace gemel::test::categorical_cases
