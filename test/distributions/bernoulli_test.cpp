#include <stan/math/names/distributions/bernoulli.hpp>
#include <test/support/fit.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

GEMEL_TEST_DENSITY(bernoulli_lpmf, int, double);
GEMEL_TEST_DENSITY(bernoulli_logit_lpmf, int, double);
GEMEL_TEST_CDF(bernoulli_cdf, int, double);
GEMEL_TEST_LOG_CDF(bernoulli_lcdf, int, double);
GEMEL_TEST_LOG_CDF(bernoulli_lccdf, int, double);

namespace gemel::test {
namespace {

TEST(bernoulli_rng, FitsItsCdf) {
  for (const double theta : {0.0, 0.03, 0.6, 1.0}) {
    const auto cdf = [&](double n) {
      return stan::math::bernoulli_cdf(static_cast<int>(n), theta);
    };
    expect_fit([&](Rng& rng) { return stan::math::bernoulli_rng(theta, rng); }, cdf, true);
    expect_fit([&](Rng& rng) { return stan::math::bernoulli_logit_rng(logit(theta), rng); }, cdf,
               true);
  }
}

TEST(bernoulli_rng, DrawsForEachElement) {
  Rng rng;
  EXPECT_EQ(stan::math::bernoulli_rng(std::vector{1.0, 0.0, 1.0}, rng), (std::vector{1, 0, 1}));
  EXPECT_THROW(stan::math::bernoulli_rng(1.5, rng), std::domain_error);
  EXPECT_THROW(stan::math::bernoulli_logit_rng(nan, rng), std::domain_error);
}

}  // namespace
}  // namespace gemel::test
