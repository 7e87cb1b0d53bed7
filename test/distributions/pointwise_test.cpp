// A pointwise density is a function of each element, with the same rows as the sum.
#include <stan/math/names/distributions/pareto.hpp>
#include <stan/math/names/distributions/poisson.hpp>
#include <test/support/mixes.hpp>

#include <gtest/gtest.h>

namespace gemel::test {
namespace {

GEMEL_TEST_SUBJECT(poisson_lpmf, function, poisson_lpmf<pointwise>, int, double);
GEMEL_TEST_SUBJECT(pareto_lpdf, function, pareto_lpdf<pointwise>, double, double, double);

TEST(Pointwise, KeepsTheShapeAndWeighsEachElementsGradient) {
  const stan::math::nested_rev_autodiff scope;
  const var y_min = 1;
  const var alpha = 2;
  const Eigen::RowVector3d y(2, 0.5, 4);
  const Eigen::Matrix<var, 1, Dynamic> each = stan::math::pareto_lpdf<pointwise>(y, y_min, alpha);
  ASSERT_EQ(each.size(), 3);
  EXPECT_DOUBLE_EQ(each[0].val(), -2 * log_two);
  EXPECT_EQ(each[1].val(), -inf);
  EXPECT_DOUBLE_EQ(each[2].val(), -5 * log_two);
  each[0].adj() = 3;
  each[2].adj() = 10;
  stan::math::grad();
  EXPECT_DOUBLE_EQ(y_min.adj(), 13 * 2);
  EXPECT_NEAR(alpha.adj(), 13 * 0.5 - 23 * log_two, 1e-14);
}

}  // namespace
}  // namespace gemel::test
