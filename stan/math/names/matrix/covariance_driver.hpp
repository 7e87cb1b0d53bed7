// Takes the arguments of a Gaussian process's covariance to the code that computes it.
#pragma once

#include <stan/math/cpu/assemble.hpp>
#include <stan/math/cpu/check.hpp>
#include <stan/math/cpu/covariance.hpp>
#include <stan/math/cpu/covariance_pairs.hpp>
#include <stan/math/cpu/handover.hpp>
#include <stan/math/cpu/operand.hpp>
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
GEMEL_INLINE auto point_table(const char* function, const char* name, const X& x,
                              Index dimensions) {
  using S = ResultScalar<X>;
  const auto count = static_cast<Index>(x.size());
  S* const table = tape.allocate<S>(count * dimensions);
  bool all_finite = true;
  const auto put = [&](Index at, const auto& coordinate) {
    table[at] = coordinate;
    all_finite &= finite.test(plain_value(coordinate));
  };
  for_each_var(count, [&](Index i) {
    if constexpr (NestedArray<X>) {
      if (x[i].size() != dimensions) {
        refuse_sizes(function, subscripted(name, {i}).c_str(), x[i].size(), "the first point",
                     dimensions);
      }
      for (Index d = 0; d < dimensions; ++d) {
        put(i + d * count, x[i].coeff(d));
      }
    } else {
      put(i, x[i]);
    }
  });
  if (!all_finite) {
    check_rule(function, name, finite, x);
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
  if (!Real<Scale> && scale_count != dimensions) {
    refuse_sizes(function, scale_name, scale_count, "each point", dimensions);
  }
  const ScratchFor<Result> scratch;
  const auto x = point_table(function, "x1", x1, dimensions);
  const auto scales = value_per_dimension(scale, dimensions);
  const auto assembled = [&](Index cols, auto fill) {
    return assemble<Dynamic, Dynamic, X, Y, Magnitude, Scale, Shape>(x.rows, cols, fill);
  };
  if constexpr (Forward<Result>) {
    const auto y = point_table(function, "x2", x2, dimensions);
    return assembled(y.rows, [&](auto& k) {
      host::fill_forward<Kernel>(function, k, x, y, sigma, scales, shape);
    });
  } else {
    if constexpr (Var<Result> && std::is_same_v<X, Y>) {
      if (are_same_points(x1, x2) && host::are_few_points(x, scales)) {
        return assembled(x.rows, [&](auto& k) {
          host::fill_few_points<Kernel>(k, x, peel<0>(sigma), scales, peel<0>(shape));
        });
      }
    }
    const host::DenseOperand left = table_operand(x);
    const host::StationaryCovariance covariance{
        host::kernel_loops<Kernel>,
        left,
        are_same_points(x1, x2) ? left : table_operand(point_table(function, "x2", x2, dimensions)),
        host::any_operand(sigma),
        table_operand(scales),
        host::any_operand(shape)};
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
