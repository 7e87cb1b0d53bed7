// A cdf of containers is a product, whose derivatives the sum of its logs would lose.
#include <stan/math/names/distributions/exponential.hpp>
#include <stan/math/tape/control.hpp>
#include <stan/math/tape/var_matrix.hpp>

#ifdef STAN_OPENCL
#include <stan/math/opencl/drivers.hpp>
#endif

#include <gtest/gtest.h>

namespace gemel::test {
namespace {

using stan::math::exponential_cdf;

// Each factor is 2 y, to rounding.
void expect_product_gradient(auto pass) {
  for (const double first : {1e-200, 0.0}) {
    const stan::math::nested_rev_autodiff scope;
    Eigen::Matrix<var, Dynamic, 1> y(3);
    y << first, 1e-150, 1e-20;
    var p = exponential_cdf(pass(y), 2.0);
    p.grad();
    EXPECT_EQ(p.val(), 0);
    EXPECT_NEAR(y[0].adj(), 8e-170, 1e-181);
    EXPECT_NEAR(y[2].adj(), 0, 1e-300);
    EXPECT_NEAR(y[1].adj(), 8e-20 * first, 1e-231);
  }
}

TEST(CdfProduct, KeepsItsGradientWhereItIsZero) {
  expect_product_gradient([](const auto& y) { return y.head(3); });
  expect_product_gradient([](const auto& y) { return stan::math::var_value<Eigen::VectorXd>(y); });
#ifdef STAN_OPENCL
  expect_product_gradient([](const auto& y) { return stan::math::to_matrix_cl(y); });
#endif
}

TEST(CdfProduct, KeepsItsCurvatureWhereAFactorIsNearlyLinear) {
  const stan::math::nested_rev_autodiff scope;
  const std::vector<Dual<var>> y{{1e-20, 1}, {0.5, 0}};
  Dual<var> p = exponential_cdf(y, 2.0);
  p.d_.grad();
  EXPECT_NEAR(y[0].val_.adj(), 4 * std::expm1(-1), 1e-12);
  EXPECT_NEAR(y[1].val_.adj(), 4 * std::exp(-1), 1e-12);
}

}  // namespace
}  // namespace gemel::test
