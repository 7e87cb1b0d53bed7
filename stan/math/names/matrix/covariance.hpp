// Covariance matrices of Gaussian processes.
#pragma once

#include <stan/math/cpu/check.hpp>
#include <stan/math/cpu/covariance.hpp>
#include <stan/math/cpu/handover.hpp>
#include <stan/math/cpu/product.hpp>
#include <stan/math/names/bind.hpp>

#include <algorithm>

#ifdef STAN_OPENCL
#include <stan/math/opencl/twins/covariance_trees.hpp>
#endif

namespace gemel {

// The number of coordinates of the first point, or `otherwise` if there is none.
template <Array X>
Index point_dimensions(const X& x, Index otherwise) {
  if constexpr (NestedArray<X>) {
    return x.empty() ? otherwise : x.front().size();
  } else {
    return 1;
  }
}

// A row for each point, on the arena.
template <Array X>
auto point_table(const char* function, const char* name, const X& x, Index dimensions) {
  using S = ResultScalar<X>;
  check_rule(function, name, finite, x);
  const auto count = static_cast<Index>(x.size());
  S* const table = tape.allocate<S>(count * dimensions);
  for (Index i = 0; i < count; ++i) {
    if constexpr (NestedArray<X>) {
      if (x[i].size() != dimensions) {
        refuse_sizes(function, subscripted(name, {i}).c_str(), x[i].size(), "the first point",
                     dimensions);
      }
      for (Index d = 0; d < dimensions; ++d) {
        table[i + d * count] = x[i].coeff(d);
      }
    } else {
      table[i] = x[i];
    }
  }
  return Span<S>{table, count, dimensions};
}

// A value for each dimension, on the arena, from an array of them or from one for all.
template <class T>
auto value_per_dimension(const T& x, Index dimensions) {
  using S = ResultScalar<T>;
  S* const values = tape.allocate<S>(dimensions);
  for (Index d = 0; d < dimensions; ++d) {
    if constexpr (Real<T>) {
      values[d] = x;
    } else {
      values[d] = x[d];
    }
  }
  return Span<S>{values, dimensions};
}

template <class S>
host::DenseOperand table_operand(Span<S> table) {
  if constexpr (Var<S>) {
    return host::dense_operand(split_vars(table));
  } else {
    return host::dense_operand(table);
  }
}

// A scalar as an operand of one element.
host::DenseOperand scalar_operand(const Real auto& x) {
  return table_operand(value_per_dimension(x, 1));
}

// Whether both sets of points are one object.
bool are_same_points(const auto& x1, const auto& x2) {
  return static_cast<const void*>(&x1) == &x2;
}

// The driver of the kernels in formulas/covariance.hpp.
template <class Kernel, Array X, Array Y, Real Magnitude, Flat Scale, Real Shape = double>
auto stationary_covariance(const char* function, const X& x1, const Y& x2, const Magnitude& sigma,
                           const Scale& scale, const Shape& shape = 1,
                           const char* scale_name = "Length scale") {
  using Result = ResultScalar<X, Y, Magnitude, Scale, Shape>;
  check_rule(function, "Magnitude", positive_finite, sigma);
  check_rule(function, scale_name, positive, scale);
  check_rule(function, "Length scale", positive, shape);
  const Index scale_count = size_of(scale);
  const Index dimensions =
      point_dimensions(x1, point_dimensions(x2, std::max(scale_count, Index{0})));
  if (Array<Scale> && scale_count != dimensions) {
    refuse_sizes(function, scale_name, scale_count, "each point", dimensions);
  }
  const Scratch<!Var<BaseLane<Result>>> scratch;
  const auto x = point_table(function, "x1", x1, dimensions);
  const auto scales = value_per_dimension(scale, dimensions);
  if constexpr (Forward<Result>) {
    const auto y = point_table(function, "x2", x2, dimensions);
    Eigen::Matrix<Result, Dynamic, Dynamic> k(x.rows, y.rows);
    for (Index j = 0; j < y.rows; ++j) {
      for (Index i = 0; i < x.rows; ++i) {
        Result squared = 0.0;
        for (Index d = 0; d < dimensions; ++d) {
          const Result gap = (x[i + d * x.rows] - y[j + d * y.rows]) / scales[d];
          squared += gap * gap;
        }
        k(i, j) = Result(sigma) * sigma * elementwise<Kernel>(function, squared, shape);
      }
    }
    return k;
  } else {
    const host::DenseOperand left = table_operand(x);
    const host::StationaryCovariance covariance{
        host::kernel_loops<Kernel>,
        left,
        are_same_points(x1, x2) ? left : table_operand(point_table(function, "x2", x2, dimensions)),
        scalar_operand(sigma),
        table_operand(scales),
        scalar_operand(shape)};
    Output<Dynamic, Dynamic, X, Y, Magnitude, Scale, Shape> out(x.rows, covariance.y.rows);
#ifdef STAN_OPENCL
    if (std::min(x.rows, covariance.y.rows) > host::largest_kept_order &&
        opencl::hand_over_covariance(function, covariance, out.data, out.slots())) {
      return out.finish();
    }
#endif
    covariance.fill(out.data);
    if constexpr (Var<Result>) {
      tape.on_reverse([covariance, k = out.data, first = out.first] {
        covariance.pull_back(k, tape.adjoints() + first);
      });
    }
    return out.finish();
  }
}

}  // namespace gemel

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
