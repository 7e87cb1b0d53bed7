// Takes the arguments of a Gaussian process's covariance to the code that computes it.
#pragma once

#include <stan/math/cpu/assemble.hpp>
#include <stan/math/cpu/check.hpp>
#include <stan/math/cpu/covariance.hpp>
#include <stan/math/cpu/handover.hpp>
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

// The covariance by scalar operations: for forward mode, and for the fewest points.
template <class Kernel, class X, class Y, class Scale>
GEMEL_INLINE void fill_pairs(const char* function, auto& k, Span<X> x, Span<Y> y, const auto& sigma,
                             Span<Scale> scales, const auto& shape) {
  const bool symmetric = static_cast<const void*>(x.data) == y.data && x.rows == y.rows;
  const auto variance = peel<0>(sigma) * peel<0>(sigma);
  for (Index j = 0; j < y.rows; ++j) {
    if (symmetric) {
      k.put(j, j, variance);
    }
    for (Index i = symmetric ? j + 1 : 0; i < x.rows; ++i) {
      const auto square_along = [&](Index d) {
        const auto gap = (x[i + d * x.rows] - y[j + d * y.rows]) / scales[d];
        return gap * gap;
      };
      auto squared = x.cols > 0 ? square_along(0) : 0.0;
      for (Index d = 1; d < x.cols; ++d) {
        squared += square_along(d);
      }
      const auto covariance = variance * elementwise<Kernel>(function, squared, shape);
      k.put(i, j, covariance);
      if (symmetric) {
        k.put(j, i, covariance);
      }
    }
  }
}

// Whether no scalar operation on these can have an infinite partial, which a zero would turn to
// NaN.
template <class S>
bool are_moderate(Span<S> values) {
  return std::all_of(values.data, values.data + values.size(), [](const S& x) {
    const double size = std::abs(plain_value(x));
    return size == 0 || (size > 1e-50 && size < 1e50);
  });
}

inline constexpr Index most_scalar_points = 4;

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
  const auto pair_by_pair = [&](const auto& y) {
    return assemble<Dynamic, Dynamic, X, Y, Magnitude, Scale, Shape>(x.rows, y.rows, [&](auto& k) {
      fill_pairs<Kernel>(function, k, x, y, sigma, scales, shape);
    });
  };
  if constexpr (Forward<Result>) {
    return pair_by_pair(point_table(function, "x2", x2, dimensions));
  } else {
    if constexpr (Var<Result> && std::is_same_v<X, Y>) {
      if (are_same_points(x1, x2) && x.rows <= most_scalar_points && are_moderate(scales) &&
          are_moderate(x)) {
        return pair_by_pair(x);
      }
    }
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
