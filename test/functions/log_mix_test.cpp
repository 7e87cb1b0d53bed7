#include <stan/math/names/functions/log_mix.hpp>
#include <test/support/gradient.hpp>
#include <test/support/mixes.hpp>

GEMEL_TEST_FUNCTION(log_mix, double, double, double);

namespace gemel::test {
namespace {

using Eigen::RowVectorXd;
using Eigen::VectorXd;
using stan::math::log_mix;

TEST(LogMix, OfContainers) {
  const VectorXd theta{{0.2, 0.5, 0.3}};
  const std::vector<RowVectorXd> rows{RowVectorXd{{-1, 0.5, -3}}, RowVectorXd{{-900, -901, -902}}};
  const double first = std::log(0.2 * std::exp(-1) + 0.5 * std::exp(0.5) + 0.3 * std::exp(-3));
  const double second = -900 + std::log(0.2 + 0.5 * std::exp(-1) + 0.3 * std::exp(-2));
  EXPECT_NEAR(log_mix(theta, rows[0]), first, 1e-15);
  EXPECT_NEAR(log_mix(theta, rows), first + second, 1e-12);
  const auto f = [](const auto& weights, const auto& lambda) { return log_mix(weights, lambda); };
  expect_gradient(f, theta, std::vector{rows[0], RowVectorXd{{2, 1, 0}}});
  expect_gradient(f, std::vector{0.4, 0.6}, VectorXd{{-2, 1}});
}

TEST(LogMix, OfContainersAtTheEdges) {
  EXPECT_EQ(log_mix(VectorXd{{0, 1}}, VectorXd{{1000, -5}}), -5);
  EXPECT_DOUBLE_EQ(log_mix(VectorXd{{0.5, 0.5}}, VectorXd{{-inf, 0}}), -log_two);
  EXPECT_EQ(log_mix(VectorXd{{0.5, 0.5}}, VectorXd{{-inf, -inf}}), -inf);
  EXPECT_EQ(log_mix(VectorXd(), VectorXd()), -inf);
  EXPECT_THROW(log_mix(VectorXd{{2, 0}}, VectorXd{{0, 0}}), std::domain_error);
  EXPECT_THROW(log_mix(VectorXd{{1, 0}}, VectorXd{{0, nan}}), std::domain_error);
  EXPECT_THROW(log_mix(VectorXd{{1, 0}}, VectorXd{{0, 0, 0}}), std::invalid_argument);
}

}  // namespace
}  // namespace gemel::test
