// Covariance matrices of Gaussian processes.
#pragma once

#include <stan/math/cpu/product.hpp>
#include <stan/math/names/matrix/covariance_driver.hpp>

namespace stan::math {

auto gp_exp_quad_cov(const gemel::Array auto& x1, const gemel::Array auto& x2,
                     const gemel::Real auto& sigma, const gemel::Flat auto& length_scale) {
  return gemel::stationary_covariance<gemel::ExpQuadKernel>("gp_exp_quad_cov", x1, x2, sigma,
                                                            length_scale);
}

auto gp_exp_quad_cov(const gemel::Array auto& x, const gemel::Real auto& sigma,
                     const gemel::Flat auto& length_scale) {
  return gp_exp_quad_cov(x, x, sigma, length_scale);
}

auto gp_exponential_cov(const gemel::Array auto& x1, const gemel::Array auto& x2,
                        const gemel::Real auto& sigma, const gemel::Flat auto& length_scale) {
  return gemel::stationary_covariance<gemel::ExponentialKernel>("gp_exponential_cov", x1, x2, sigma,
                                                                length_scale);
}

auto gp_exponential_cov(const gemel::Array auto& x, const gemel::Real auto& sigma,
                        const gemel::Flat auto& length_scale) {
  return gp_exponential_cov(x, x, sigma, length_scale);
}

auto gp_matern32_cov(const gemel::Array auto& x1, const gemel::Array auto& x2,
                     const gemel::Real auto& sigma, const gemel::Flat auto& length_scale) {
  return gemel::stationary_covariance<gemel::Matern32Kernel>("gp_matern32_cov", x1, x2, sigma,
                                                             length_scale);
}

auto gp_matern32_cov(const gemel::Array auto& x, const gemel::Real auto& sigma,
                     const gemel::Flat auto& length_scale) {
  return gp_matern32_cov(x, x, sigma, length_scale);
}

auto gp_matern52_cov(const gemel::Array auto& x1, const gemel::Array auto& x2,
                     const gemel::Real auto& sigma, const gemel::Flat auto& length_scale) {
  return gemel::stationary_covariance<gemel::Matern52Kernel>("gp_matern52_cov", x1, x2, sigma,
                                                             length_scale);
}

auto gp_matern52_cov(const gemel::Array auto& x, const gemel::Real auto& sigma,
                     const gemel::Flat auto& length_scale) {
  return gp_matern52_cov(x, x, sigma, length_scale);
}

auto gp_periodic_cov(const gemel::Array auto& x1, const gemel::Array auto& x2,
                     const gemel::Real auto& sigma, const gemel::Real auto& length_scale,
                     const gemel::Real auto& period) {
  return gemel::stationary_covariance<gemel::PeriodicKernel>("gp_periodic_cov", x1, x2, sigma,
                                                             period, length_scale, "Period");
}

auto gp_periodic_cov(const gemel::Array auto& x, const gemel::Real auto& sigma,
                     const gemel::Real auto& length_scale, const gemel::Real auto& period) {
  return gp_periodic_cov(x, x, sigma, length_scale, period);
}

template <gemel::Array X, gemel::Array Y, gemel::Real Bias>
auto gp_dot_prod_cov(const X& x1, const Y& x2, const Bias& sigma) {
  constexpr const char* function = "gp_dot_prod_cov";
  gemel::check_rule(function, "Bias", gemel::nonnegative_finite, sigma);
  const gemel::ScratchFor<X, Y, Bias> scratch;
  const gemel::Index dimensions = gemel::point_dimensions(x1, gemel::point_dimensions(x2, 0));
  const auto x = gemel::point_table(function, "x1", x1, dimensions);
  const auto y = gemel::point_table(function, "x2", x2, dimensions);
  const gemel::ResultScalar<Bias> bias = sigma;
  return gemel::elementwise<gemel::Add>(
      function, gemel::host::product(function, x.matrix(), y.matrix().transpose()), bias * bias);
}

auto gp_dot_prod_cov(const gemel::Array auto& x, const gemel::Real auto& sigma) {
  return gp_dot_prod_cov(x, x, sigma);
}

}  // namespace stan::math
