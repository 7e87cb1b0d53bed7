// The parts of a call with containers that every driver shares, on the CPU or a device.
#pragma once

#include <stan/math/cpu/scalar.hpp>
#include <stan/math/tape/span.hpp>

#include <array>
#include <limits>

namespace gemel {

template <class... Args>
inline constexpr ArgSet vectors_in = arg_set(!Real<Args>...);

template <class T>
Index size_of(const T& x) {
  if constexpr (Real<T>) {
    return -1;
  } else {
    return static_cast<Index>(x.size());
  }
}

// The size that all containers among the arguments must share.
template <class E, class... Args>
GEMEL_INLINE Index common_size(const char* function, const Args&... args) {
  constexpr auto names =
      unpack([](const auto&... arg) { return std::array{arg.name...}; }, E::arguments);
  constexpr auto first = static_cast<std::size_t>(__builtin_ctz(vectors_in<Args...>));
  const std::array sizes{size_of(args)...};
  for_indices<sizeof...(Args)>([&](auto i) {
    if (contains(vectors_in<Args...>, i) && sizes[i] != sizes[first]) [[unlikely]] {
      refuse_sizes(function, names[first], sizes[first], names[i], sizes[i]);
    }
  });
  return sizes[first];
}

// A scalar's value, and NaN in place of a container.
template <class T>
GEMEL_INLINE double scalar_or_nan(const T& x) {
  if constexpr (Real<T>) {
    return plain_value(x);
  } else {
    return nan;
  }
}

// Entry 0 is a sum of values, and entry i + 1 the sum of the partials for scalar argument i.
template <std::size_t arity>
using Totals = std::array<double, arity + 1>;

// Checks the scalars, and starts the totals with `count` times the terms that need no container.
template <class E, Use use, ArgSet vectors, class... X>
[[gnu::flatten]] inline Totals<sizeof...(X)> scalar_totals(const char* function, Index count,
                                                           X... x) {
  constexpr Part part = once_a_call(vectors);
  const auto point = E::template at<use, part>(x...);
  if (!rules_hold<E, part>(x...) || (count > 0 && !E::accepts(get<0>(point), x...))) [[unlikely]] {
    reject_element<E>(function, vectors, -1, {x...});
  }
  if (count == 0) {
    return {};
  }
  const auto times = static_cast<double>(count);
  return with_indices<sizeof...(X)>([&](auto... i) {
    return Totals<sizeof...(X)>{times * get<0>(point) + 0.0,
                                (use.wants(i) ? times * get<i + 1>(point) : 0.0)...};
  });
}

// The result of a sum, with an edge to each scalar var. The caller links the containers.
template <class... Args>
GEMEL_INLINE auto total_result(const Totals<sizeof...(Args)>& totals, const Args&... args) {
  if constexpr ((Active<Args> || ...)) {
    return with_indices<sizeof...(Args) + 1>(
        [&](auto... i) { return scalar_result(bundle(totals[i]...), args...); });
  } else {
    return totals[0];
  }
}

// The argument that gives a result its shape: the first that is not a scalar or an array, or else
// the first array.
template <class First, class... Rest>
GEMEL_INLINE const auto& shape_giver(const First& first, const Rest&... rest) {
  if constexpr (Real<First> || (Array<First> && ((!Real<Rest> && !Array<Rest>) || ...))) {
    return shape_giver(rest...);
  } else {
    return first;
  }
}

template <class T>
GEMEL_INLINE std::array<Index, 2> shape_of(const T& x) {
  if constexpr (Array<T>) {
    return {static_cast<Index>(x.size()), 1};
  } else {
    return {x.rows(), x.cols()};
  }
}

// The rows and columns of a map's result. Matrices must agree in rows as well as in size.
template <class E, class... Args>
GEMEL_INLINE std::array<Index, 2> common_shape(const char* function, const Args&... args) {
  common_size<E>(function, args...);
  const auto shape = shape_of(shape_giver(args...));
  const auto check = [&]<class Arg>(const Arg& arg) {
    if constexpr (Matrix<Arg> || OnDevice<Arg>) {
      if (arg.rows() != shape[0]) [[unlikely]] {
        refuse_sizes(function, "Rows of one argument", shape[0], "rows of another", arg.rows());
      }
      if (arg.cols() != shape[1]) [[unlikely]] {
        refuse_sizes(function, "Columns of one argument", shape[1], "columns of another",
                     arg.cols());
      }
    }
  };
  (check(args), ...);
  return shape;
}

// Gives back a call's arena space, unless the tape may need it.
template <class... Args>
using ScratchFor = Scratch<!Var<BaseLane<ResultScalar<Args...>>>>;

int checked_int(const char* function, auto result) {
  using Limits = std::numeric_limits<int>;
  if (result < Limits::min() || result > Limits::max()) {
    reject_value(function, "Result", {}, static_cast<double>(result), "within the range of int");
  }
  return static_cast<int>(result);
}

}  // namespace gemel
