// Covariance matrices of Gaussian processes.
#pragma once

#include <stan/math/cpu/product.hpp>
#include <stan/math/names/matrix/covariance_driver.hpp>

#include <algorithm>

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
  const gemel::Scratch<!gemel::Var<gemel::BaseLane<gemel::ResultScalar<X, Y, Bias>>>> scratch;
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

template <gemel::MatrixLike A, gemel::Flat D>
  requires gemel::Reals<A>
auto add_diag(const A& a, const D& addend) {
  using gemel::Index;
  using Result = gemel::ResultScalar<A, D>;
  const Index count = std::min(a.rows(), a.cols());
  if (!gemel::Real<D> && gemel::size_of(addend) != count) {
    gemel::refuse_sizes("add_diag", "Vector", gemel::size_of(addend), "the diagonal", count);
  }
  if constexpr (gemel::Forward<Result>) {
    Eigen::Matrix<Result, Eigen::Dynamic, Eigen::Dynamic> sum = a.template cast<Result>();
    const auto values = gemel::listed(addend);
    for (Index i = 0; i < count; ++i) {
      if constexpr (gemel::Real<D>) {
        sum(i, i) += values;
      } else {
        sum(i, i) += values[i];
      }
    }
    return sum;
  } else {
    gemel::Output<Eigen::Dynamic, Eigen::Dynamic, A, D> out(a.rows(), a.cols());
    const auto matrix = gemel::span_of(a);
    const auto diagonal = gemel::span_of(addend);
    const auto value = gemel::value_reader(diagonal);
    std::copy_n(matrix.data, matrix.size(), out.data);
    for (Index i = 0; i < count; ++i) {
      out.data[i * (matrix.rows + 1)] += value(i);
    }
    if constexpr (gemel::Active<A>) {
      gemel::link(matrix.slots, {}, out.slots(), matrix.size());
    }
    if constexpr (gemel::Active<D>) {
      gemel::Edge* const edges = gemel::tape.new_edges(count);
      for (Index i = 0; i < count; ++i) {
        const gemel::Slot result = out.slots()[i * (matrix.rows + 1)];
        if constexpr (gemel::Real<D>) {
          edges[i] = {1, static_cast<gemel::Slot>(addend.slot()), result};
        } else {
          edges[i] = {1, diagonal.slots[i], result};
        }
      }
    }
    return out.finish();
  }
}

}  // namespace stan::math
