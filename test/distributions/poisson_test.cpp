#include <stan/math/names/distributions/poisson.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(poisson_lpmf, int, double);
GEMEL_TEST_CDF(poisson_cdf, int, double);
GEMEL_TEST_LOG_CDF(poisson_lcdf, int, double);
GEMEL_TEST_LOG_CDF(poisson_lccdf, int, double);
GEMEL_TEST_DENSITY(poisson_log_lpmf, int, double);

namespace gemel::test {
namespace {

TEST(Poisson, DropsTheFactorial) {
  const stan::math::nested_rev_autodiff scope;
  EXPECT_NEAR(stan::math::poisson_lpmf<true>(500, var(2)).val(), 500 * log_two - 2, 1e-12);
  EXPECT_NEAR(stan::math::poisson_log_lpmf<true>(500, var(log_two)).val(), 500 * log_two - 2,
              1e-12);
}

TEST(poisson_rng, FitsItsCdf) {
  for (const double lambda : {0.0, 0.2, 7.0, 300.0, 1e9}) {
    const auto cdf = [&](double n) { return stan::math::poisson_cdf(static_cast<int>(n), lambda); };
    expect_fit([&](Rng& rng) { return stan::math::poisson_rng(lambda, rng); }, cdf, true);
    expect_fit([&](Rng& rng) { return stan::math::poisson_log_rng(std::log(lambda), rng); }, cdf,
               true);
  }
}

TEST(poisson_rng, RejectsRatesWhoseDrawsCouldOverflow) {
  Rng rng;
  EXPECT_THROW(stan::math::poisson_rng(2e9, rng), std::domain_error);
  EXPECT_THROW(stan::math::poisson_rng(-1, rng), std::domain_error);
  EXPECT_THROW(stan::math::poisson_log_rng(21, rng), std::domain_error);
  EXPECT_THROW(stan::math::poisson_log_rng(nan, rng), std::domain_error);
}

}  // namespace
}  // namespace gemel::test
