#include <stan/math/names/functions/hypergeometric.hpp>
#include <test/support/chosen_mixes.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <stdexcept>
#include <vector>

GEMEL_TEST_FUNCTION(hypergeometric_1F0, double, double);
GEMEL_TEST_FUNCTION(hypergeometric_2F1, double, double, double, double);

namespace gemel::test {
namespace {

using stan::math::hypergeometric_2F1;
using stan::math::hypergeometric_3F2;
using stan::math::hypergeometric_pFq;
using Parameters = std::vector<double>;

// Takes the p tops, the bottoms and z in a row.
template <int p>
struct SpreadPfq {
  auto operator()(auto, const auto&... x) const {
    const std::array all{x...};
    const std::vector a(all.begin(), all.begin() + p);
    const std::vector b(all.begin() + p, all.end() - 1);
    return p == 3 ? hypergeometric_3F2(a, b, all.back()) : hypergeometric_pFq(a, b, all.back());
  }
};

template <int p, int q>
bool register_pfq(const char* name) {
  return register_mixes<Kind::function, p + q + 1, reverse_scalars, forward_scalars,
                        second_order_scalars>(name, SpreadPfq<p>{});
}

const bool pfq_is_registered =
    register_pfq<3, 2>("hypergeometric_3F2") && register_pfq<0, 1>("hypergeometric_pFq/0F1") &&
    register_pfq<1, 1>("hypergeometric_pFq/1F1") && register_pfq<2, 2>("hypergeometric_pFq/2F2");

TEST(Hypergeometric, ShortListsAreElementary) {
  EXPECT_DOUBLE_EQ(hypergeometric_pFq(Parameters{}, Parameters{}, -40.0), std::exp(-40.0));
  EXPECT_NEAR(hypergeometric_pFq(Parameters{2}, Parameters{}, -3), 1. / 16, 1e-15);
  EXPECT_NEAR(hypergeometric_pFq(Parameters{1, 1}, Parameters{2}, -99), std::log(100) / 99, 1e-14);
}

// A parameter that ends the series can have no partial, while the other arguments have theirs.
TEST(Hypergeometric, PolynomialsReachBeyondTheRadiusOfConvergence) {
  const stan::math::nested_rev_autodiff scope;
  const var z = 3;
  const var gauss = hypergeometric_2F1(-2, 1, 2, z);  // 1 - z + z^2 / 3
  gauss.grad();
  EXPECT_NEAR(gauss.val(), 1, 1e-14);
  EXPECT_NEAR(z.adj(), 1, 1e-14);
  EXPECT_THROW(hypergeometric_2F1(var(-2), var(1), var(2), z), std::domain_error);
  EXPECT_NEAR(hypergeometric_2F1(-2, 1, -2, 0.5), 1.75, 1e-14);
  EXPECT_NEAR(hypergeometric_2F1(3, 0.7, 0.7, 3), -0.125, 1e-14);

  stan::math::set_zero_all_adjoints_nested();
  const var wide = hypergeometric_pFq(Eigen::Vector3d(-2, 2, 3), Parameters{4}, z);
  wide.grad();
  EXPECT_NEAR(wide.val(), 24.4, 1e-13);  // 1 - 3 z + 3.6 z^2
  EXPECT_NEAR(z.adj(), 18.6, 1e-13);
}

TEST(Hypergeometric, SumsOnTheUnitCircle) {
  constexpr double zeta_three = 1.2020569031595942;
  EXPECT_NEAR(hypergeometric_3F2(Parameters{1, 1, 1}, Parameters{2, 2}, 1), pi * pi / 6, 1e-12);
  EXPECT_NEAR(hypergeometric_pFq(Parameters(4, 1), Parameters(3, 2), -1), 0.75 * zeta_three, 1e-12);
  // Gauss's sum (DLMF 15.4.20), where the series barely converges and its slope in z is infinite.
  const double gauss =
      std::tgamma(2.001) * std::tgamma(2.001 - 2) / std::tgamma(1.501) / std::tgamma(0.501);
  EXPECT_NEAR(hypergeometric_2F1(0.5, 1.5, 2.001, 1) / gauss, 1, 1e-10);
  EXPECT_NEAR(hypergeometric_3F2(Parameters{0.5, 1.5, 7}, Parameters{2.001, 7}, 1) / gauss, 1,
              1e-10);
}

TEST(Hypergeometric, RefusesWhatItCannotSum) {
  EXPECT_THROW(hypergeometric_pFq(Parameters{1, 2, 3}, Parameters{4}, 0.1), std::domain_error);
  EXPECT_THROW(hypergeometric_pFq(Parameters{2}, Parameters{}, 1.5), std::domain_error);
  EXPECT_THROW(hypergeometric_3F2(Parameters{1, 2}, Parameters{4, 5}, 0.1), std::invalid_argument);
  EXPECT_THROW(hypergeometric_3F2(Parameters{1, 2, 3}, Parameters{4}, 0.1), std::invalid_argument);
}

}  // namespace
}  // namespace gemel::test
