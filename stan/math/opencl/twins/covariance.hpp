// Twins of the covariances of Gaussian processes. A vector holds points that are reals, and a
// matrix has a column for each point.
#pragma once

#include <stan/math/names/matrix/covariance.hpp>
#include <stan/math/opencl/twins/algebra.hpp>
#include <stan/math/opencl/twins/covariance_trees.hpp>

namespace gemel::opencl {

template <class T>
Computed<T> points_in_columns(const T& x) {
  const Tree tree = tree_of(x);
  return Computed<T>(tree.is_matrix() ? tree : tree.reshaped({1, tree.size(), true}));
}

// For the CPU's code, which would name a real that is not finite as a vector's element.
template <class T, class S>
auto host_points(const char* function, const char* name, const T& given,
                 const Eigen::MatrixX<S>& x) {
  if (!tree_of(given).is_matrix()) {
    check_rule(function, name, finite, host_column(x));
  }
  return host_columns(x);
}

template <class Kernel, class X, class Y, class Magnitude, class Scale, class Form = double>
auto covariance_twin(const char* pair, Kernel, const X& x1, const Y& x2, const Magnitude& sigma,
                     const Scale& scale, const Form& shape = 1,
                     const char* scale_name = "Length scale") {
  const auto on_cpu = [&](const auto& x, const auto& y, auto, const auto& scales, auto) {
    const auto with = [&](const auto& each) {
      const auto left = host_points(pair, "x1", x1, x);
      return stationary_covariance<Kernel>(pair, left, host_points(pair, "x2", x2, y), sigma, each,
                                           shape, scale_name);
    };
    if constexpr (Real<Scale>) {
      return with(scales);
    } else {
      return with(std::vector(scales.data(), scales.data() + scales.size()));
    }
  };
  return twin<Computed<X, Y, Magnitude, Scale, Form>>(
      pair, [=](const auto&... x) { return covariance_of(pair, operation_of<Kernel, 2>, x...); },
      on_cpu, points_in_columns(x1), points_in_columns(x2), sigma, as_column(pair, scale), shape);
}

}  // namespace gemel::opencl

namespace stan::math {

template <gemel::Container X, gemel::Container Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto gp_exp_quad_cov(const X& x1, const Y& x2, const gemel::Real auto& sigma,
                     const gemel::Flat auto& length_scale) {
  return gemel::opencl::covariance_twin("gp_exp_quad_cov", gemel::ExpQuadKernel(), x1, x2, sigma,
                                        length_scale);
}

auto gp_exp_quad_cov(const gemel::opencl::DeviceMatrix auto& x, const gemel::Real auto& sigma,
                     const gemel::Flat auto& length_scale) {
  return gp_exp_quad_cov(x, x, sigma, length_scale);
}

template <gemel::Container X, gemel::Container Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto gp_exponential_cov(const X& x1, const Y& x2, const gemel::Real auto& sigma,
                        const gemel::Flat auto& length_scale) {
  return gemel::opencl::covariance_twin("gp_exponential_cov", gemel::ExponentialKernel(), x1, x2,
                                        sigma, length_scale);
}

auto gp_exponential_cov(const gemel::opencl::DeviceMatrix auto& x, const gemel::Real auto& sigma,
                        const gemel::Flat auto& length_scale) {
  return gp_exponential_cov(x, x, sigma, length_scale);
}

template <gemel::Container X, gemel::Container Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto gp_matern32_cov(const X& x1, const Y& x2, const gemel::Real auto& sigma,
                     const gemel::Flat auto& length_scale) {
  return gemel::opencl::covariance_twin("gp_matern32_cov", gemel::Matern32Kernel(), x1, x2, sigma,
                                        length_scale);
}

auto gp_matern32_cov(const gemel::opencl::DeviceMatrix auto& x, const gemel::Real auto& sigma,
                     const gemel::Flat auto& length_scale) {
  return gp_matern32_cov(x, x, sigma, length_scale);
}

template <gemel::Container X, gemel::Container Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto gp_matern52_cov(const X& x1, const Y& x2, const gemel::Real auto& sigma,
                     const gemel::Flat auto& length_scale) {
  return gemel::opencl::covariance_twin("gp_matern52_cov", gemel::Matern52Kernel(), x1, x2, sigma,
                                        length_scale);
}

auto gp_matern52_cov(const gemel::opencl::DeviceMatrix auto& x, const gemel::Real auto& sigma,
                     const gemel::Flat auto& length_scale) {
  return gp_matern52_cov(x, x, sigma, length_scale);
}

template <gemel::Container X, gemel::Container Y>
  requires gemel::opencl::DeviceOperands<X, Y>
auto gp_periodic_cov(const X& x1, const Y& x2, const gemel::Real auto& sigma,
                     const gemel::Real auto& length_scale, const gemel::Real auto& period) {
  return gemel::opencl::covariance_twin("gp_periodic_cov", gemel::PeriodicKernel(), x1, x2, sigma,
                                        period, length_scale, "Period");
}

auto gp_periodic_cov(const gemel::opencl::DeviceMatrix auto& x, const gemel::Real auto& sigma,
                     const gemel::Real auto& length_scale, const gemel::Real auto& period) {
  return gp_periodic_cov(x, x, sigma, length_scale, period);
}

template <gemel::Container X, gemel::Container Y, gemel::Real Bias>
  requires gemel::opencl::DeviceOperands<X, Y>
auto gp_dot_prod_cov(const X& x1, const Y& x2, const Bias& sigma) {
  using namespace gemel::opencl;
  return twin<Computed<X, Y, Bias>>(
      "gp_dot_prod_cov",
      [](const Tree& x, const Tree& y, const Tree& bias) {
        return bias.number() >= 0 && bias.number() < gemel::inf && are_usable_points(x, y)
                   ? matrix_product_of(x.transposed(), y) + bias * bias
                   : Attempt();
      },
      [&](const auto& x, const auto& y, const auto& bias) {
        const auto left = host_points("gp_dot_prod_cov", "x1", x1, x);
        return math::gp_dot_prod_cov(left, host_points("gp_dot_prod_cov", "x2", x2, y), bias);
      },
      points_in_columns(x1), points_in_columns(x2), sigma);
}

auto gp_dot_prod_cov(const gemel::opencl::DeviceMatrix auto& x, const gemel::Real auto& sigma) {
  return gp_dot_prod_cov(x, x, sigma);
}

}  // namespace stan::math
