#include <stan/math/names/transforms/bounds.hpp>
#include <test/transforms/expect_transform.hpp>

namespace gemel::test {
namespace {

using Eigen::VectorXd;

const VectorXd lower = vector_of({-1, -inf, 2, -inf, 0});
const VectorXd upper = vector_of({3, 4, inf, inf, 1e-3});

// The log Jacobian must be the sum of the logs of the elements' own slopes.
void expect_log_slopes(auto constrain) {
  const Eigen::Matrix<Dual<double>, Dynamic, 1> x =
      wavy(5).unaryExpr([](double value) { return Dual<double>(value, 1); });
  const auto outputs = with_jacobian(constrain)(x);
  double wanted = 0;
  for (std::size_t i = 0; i + 1 < outputs.size(); ++i) {
    wanted += std::log(std::abs(outputs[i].d_));
  }
  EXPECT_NEAR(with_jacobian(constrain)(wavy(5)).back(), wanted, 1e-13);
  expect_gradient(with_jacobian(constrain), wavy(5));
}

TEST(BoundJacobians, ContainerBoundsOfWhichSomeAreInfinite) {
  expect_log_slopes([](const auto& x, auto& lp) { return math::lb_constrain<true>(x, lower, lp); });
  expect_log_slopes([](const auto& x, auto& lp) { return math::ub_constrain<true>(x, upper, lp); });
  expect_log_slopes(
      [](const auto& x, auto& lp) { return math::lub_constrain<true>(x, lower, upper, lp); });
}

TEST(BoundJacobians, AScalarMultiplierCountsForEachElement) {
  expect_log_slopes([](const auto& x, auto& lp) {
    return math::offset_multiplier_constrain<true>(x, wavy(5), 3, lp);
  });
}

// Vectors in nested arrays, with a bound for each vector and a scalar for all.
TEST(BoundJacobians, NestedArraysWithParameterBounds) {
  const auto f = []<class S>(const auto& x, const auto& low, const S& high) {
    S lp = 0.0;
    std::vector<S> all;
    flatten(math::lub_constrain<true>(x, low, high, lp), all);
    flatten(math::offset_multiplier_constrain<true>(x, low, high, lp), all);
    all.push_back(lp);
    return all;
  };
  const std::vector<std::vector<VectorXd>> x{{wavy(2), -wavy(2)}, {vector_of({0, 2}), wavy(2)}};
  expect_two_derivatives(f, x, wavy(2), 3.0);
  EXPECT_EQ(f(x, wavy(2), 3.0)[4], (wavy(2)[0] + 3) / 2);
}

TEST(BoundJacobians, StayOnTheLogScale) {
  const auto two =
      with_jacobian([](const auto& x, auto& lp) { return math::lub_constrain<true>(x, 0, 2, lp); });
  const auto one =
      with_jacobian([](const auto& x, auto& lp) { return math::lb_constrain<true>(x, 0, lp); });
  expect_close(last_with_gradient(two, vector_of({900, -800})), {2 * log_two - 1700, -1, 1});
  expect_close(last_with_gradient(one, vector_of({700, -800})), {-100, 1, 1});
}

TEST(BoundJacobians, ScalarsAndShapes) {
  double lp = 1;
  EXPECT_EQ(math::lb_constrain<false>(0.5, 0, lp), std::exp(0.5));
  EXPECT_EQ(lp, 1);
  math::ub_constrain<true>(0.5, 0, lp);
  math::lb_constrain<true>(wavy(0), 0, lp);
  math::lb_constrain<true>(std::vector<VectorXd>{}, 0, lp);
  EXPECT_EQ(lp, 1.5);
  const std::vector<std::vector<double>> x{{0, 0}, {0, 0}};
  expect_close(flat_values(math::lb_constrain(x, std::vector<std::vector<int>>{{1, 2}, {3, 4}})),
               {2, 3, 4, 5});
  GEMEL_EXPECT_ERROR(math::lb_constrain<true>(wavy(2, 3), wavy(3, 2), lp), std::invalid_argument,
                     "Rows");
  GEMEL_EXPECT_ERROR(math::lb_constrain(x, std::vector<std::vector<int>>{{1, 2}}),
                     std::invalid_argument, "size");
  GEMEL_EXPECT_ERROR(math::lub_constrain<true>(wavy(5), upper, 5, lp), std::domain_error,
                     "greater than inf");
}

}  // namespace
}  // namespace gemel::test
