// Arguments at which the tests know Stan Math 5.3's values, with and without propto.
#pragma once

#include <stan/math/names/transforms/positive_definite.hpp>
#include <stan/math/names/transforms/simplex.hpp>
#include <test/support/curvature.hpp>
#include <test/support/fit.hpp>
#include <test/support/samples.hpp>

#define GEMEL_EXPECT_DENSITY(call, wanted) \
  gemel::test::expect_close({gemel::plain_value(call)}, {wanted})

namespace gemel::test {

namespace math = stan::math;
using Eigen::MatrixXd;
using Eigen::VectorXd;

auto taped(const auto& x) { return math::promote_scalar<var>(x); }

inline VectorXd some_simplex() { return math::simplex_constrain(wavy(2)); }
inline VectorXd some_sizes() { return wavy(3).array().exp(); }
inline VectorXd some_location() { return wavy(4).tail(3); }
inline std::vector<VectorXd> some_points() { return {wavy(3), some_sizes()}; }
inline MatrixXd some_covariance() { return math::cov_matrix_constrain(wavy(6), 3); }
inline MatrixXd some_factor() { return math::cholesky_factor_constrain(wavy(6), 3, 3); }

inline double standard_normal_cdf(double z) { return std::erfc(-z / sqrt_two) / 2; }

}  // namespace gemel::test
