#include <stan/math/cpu/dual_matrix.hpp>
#include <stan/math/names/matrix/covariance.hpp>
#include <test/support/containers.hpp>
#include <test/support/curvature.hpp>
#include <test/support/samples.hpp>

#include <cmath>

namespace gemel::test {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
using namespace stan::math;

std::vector<VectorXd> plane_points(std::size_t count, double seed = 1) {
  std::vector<VectorXd> x;
  x.reserve(count);
  while (x.size() < count) {
    x.push_back(some_vector(2, seed + static_cast<double>(x.size())));
  }
  return x;
}

// The sizes fill part of a pack, several runs of columns, and a run with one column.
TEST(Covariance, MatchesItsDefinition) {
  const std::vector scales{0.5, 2.0};
  for (const std::size_t count : {0, 1, 3, 40, 260}) {
    const auto x = plane_points(count);
    const auto others = plane_points(3, 0.5);
    for (const auto* y : {&x, &others}) {
      const auto expect_kernel = [&](const MatrixXd& k, double (*entry)(const VectorXd& gap)) {
        const auto at = [&](Index i, Index j) { return 9 * entry(x[i] - (*y)[j]); };
        expect_matrix(k, MatrixXd::NullaryExpr(std::ssize(x), std::ssize(*y), at));
        EXPECT_TRUE(y != &x || k == k.transpose());
      };
      static constexpr auto scaled = [](const VectorXd& gap) {
        return std::hypot(gap[0] / 0.5, gap[1] / 2);
      };
      expect_kernel(gp_exp_quad_cov(x, *y, 3, scales),
                    [](const VectorXd& gap) { return std::exp(-scaled(gap) * scaled(gap) / 2); });
      expect_kernel(gp_exponential_cov(x, *y, 3, scales),
                    [](const VectorXd& gap) { return std::exp(-scaled(gap)); });
      expect_kernel(gp_matern32_cov(x, *y, 3, scales), [](const VectorXd& gap) {
        const double a = std::sqrt(3) * scaled(gap);
        return (1 + a) * std::exp(-a);
      });
      expect_kernel(gp_matern52_cov(x, *y, 3, scales), [](const VectorXd& gap) {
        const double a = std::sqrt(5) * scaled(gap);
        return (1 + a + a * a / 3) * std::exp(-a);
      });
      expect_kernel(gp_periodic_cov(x, *y, 3, 0.7, 2.1), [](const VectorXd& gap) {
        return std::exp(-2 * std::pow(std::sin(gemel::pi * gap.norm() / 2.1) / 0.7, 2));
      });
    }
  }
  expect_matrix(gp_dot_prod_cov(std::vector{1.0, 2.5}, 2), MatrixXd{{5, 6.5}, {6.5, 10.25}});
  expect_matrix(gp_matern52_cov(std::vector{0.0, 1e200}, 1, 1), MatrixXd::Identity(2, 2));
}

TEST(Covariance, HasDerivativesInEveryMode) {
  const auto all = [](const auto& x, const auto& y, const auto& sigma, const auto& scales) {
    std::vector<Bare<decltype(sigma)>> entries;
    for (const auto* other : {&x, &y}) {
      flatten(gp_exp_quad_cov(x, *other, sigma, scales), entries);
      flatten(gp_exponential_cov(x, *other, sigma, scales), entries);
      flatten(gp_matern32_cov(x, *other, sigma, scales), entries);
      flatten(gp_matern52_cov(x, *other, sigma, scales), entries);
      flatten(gp_periodic_cov(x, *other, sigma, scales[0], scales[1]), entries);
      flatten(gp_dot_prod_cov(x, *other, sigma), entries);
    }
    return entries;
  };
  expect_two_derivatives(all, plane_points(3), plane_points(2, 0.5), 1.2, std::vector{1.7, 4.9});
  expect_gradient<false>(all, plane_points(5), plane_points(1, 0.5), 1.2, std::vector{1.7, 4.9});
}

TEST(Covariance, OfAFewDataPointsHasItsGradient) {
  for (const std::size_t count : {1, 2, 4}) {
    const auto x = plane_points(count);
    const auto both = [&](const auto& sigma, const auto& length, const auto& period) {
      std::vector<Bare<decltype(sigma)>> entries;
      flatten(gp_periodic_cov(x, sigma, length, period), entries);
      flatten(gp_matern52_cov(x, 2, length), entries);
      return entries;
    };
    expect_gradient<false>(both, 1.2, 1.7, 4.9);
  }
}

TEST(Covariance, OfFarPointsHasAGradientOfZero) {
  for (const auto& [far, length] : {std::pair{1e200, 1e-60}, {1, 1e-200}, {1e40, 1e-40}}) {
    const nested_rev_autodiff scope;
    const var scale = length;
    const var total = gp_exp_quad_cov(std::vector{0.0, far}, 1, scale).sum();
    total.grad();
    EXPECT_EQ(total.val(), 2);
    EXPECT_EQ(scale.adj(), 0);
  }
}

TEST(Covariance, AddsUpTheGradientOfManyRuns) {
  const auto x = plane_points(40);
  const MatrixXd weights = some_matrix(40, 40) / 40;
  const auto total = [&](const auto& sigma, const auto& scale) {
    return host::MatrixOf<Bare<decltype(sigma)>>(gp_matern32_cov(x, sigma, scale))
        .cwiseProduct(weights)
        .sum();
  };
  expect_gradient<false>(total, 1.2, 0.7);
}

TEST(Covariance, RejectsBadArguments) {
  const auto x = plane_points(2);
  EXPECT_THROW(gp_exp_quad_cov(plane_points(2), 1, VectorXd::Ones(1).eval()),
               std::invalid_argument);
  GEMEL_EXPECT_ERROR(gp_exp_quad_cov(x, 0, 1), std::domain_error, "Magnitude is 0");
  GEMEL_EXPECT_ERROR(gp_exp_quad_cov(x, 1, -1), std::domain_error, "Length scale is -1");
  GEMEL_EXPECT_ERROR(gp_periodic_cov(x, 3, 1.0, 0.0), std::domain_error, "Period is 0");
  GEMEL_EXPECT_ERROR(gp_periodic_cov(x, 3, 0.0, 1.0), std::domain_error, "Length scale is 0");
  GEMEL_EXPECT_ERROR(gp_dot_prod_cov(std::vector{1.0}, -1), std::domain_error, "Bias is -1");
  EXPECT_THROW(gp_matern52_cov(std::vector{1.0, nan}, 1, 1), std::domain_error);
  EXPECT_THROW(gp_exp_quad_cov(x, 1, std::vector{1.0}), std::invalid_argument);
  EXPECT_THROW(gp_exp_quad_cov(x, std::vector<VectorXd>{VectorXd::Ones(3)}, 1, 1),
               std::invalid_argument);
}

}  // namespace
}  // namespace gemel::test
