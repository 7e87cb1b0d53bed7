// The CPU driver for elementwise maps. opencl/map.hpp is its twin.
#pragma once

#include <stan/math/cpu/elementwise.hpp>
#include <stan/math/cpu/loop.hpp>
#include <stan/math/cpu/output.hpp>

#include <algorithm>
#include <array>

namespace gemel {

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

}  // namespace gemel

namespace gemel::host {

template <class E, Use use, ArgSet vectors, class... S>
using PointOf = decltype(E::template at<use, each_element(vectors)>(LaneFor<S>{}...));

// The arguments whose partials differ from one element to the next.
template <class Point>
inline constexpr ArgSet varying_partials = 0;
template <class Value, class... Partial>
inline constexpr ArgSet varying_partials<Bundle<Value, Partial...>> =
    arg_set(std::is_same_v<Partial, Pack>...);

// Fills `values`, and links the arguments to the slots of the result. A partial that is the same
// for every element, such as those of a sum, is stored once.
template <class E, class... Spans>
void map_spans(const char* function, Index count, double* values, Slots result,
               const Spans&... spans) {
  constexpr Use use = use_for<false, Spans...>;
  constexpr ArgSet vectors = vectors_in<Spans...>;
  constexpr std::size_t arity = sizeof...(Spans);
  constexpr ArgSet varying =
      use.wanted & varying_partials<PointOf<E, use, vectors, decltype(stream_of(spans))...>>;
  scalar_totals<E, use, vectors>(function, 0, scalar_or_nan(spans)...);
  if (count == 0) {
    return;
  }
  std::array<double, Pack::width> few;
  Results<arity> results;
  results.streams[0] = count < Pack::width ? few.data() : values;
  for_indices<arity>(
      [&](auto i) { results.streams[i + 1] = contains(varying, i) ? new_stream(count) : nullptr; });
  run_elements<E, use, (varying << 1U) | 1U, 0, (use.wanted & ~varying) << 1U>(
      function, count, results, stream_of(spans)...);
  if (count < Pack::width) {
    for_indices<Pack::width - 1>([&](auto j) {
      if (static_cast<Index>(j) < count) {
        values[j] = few[j];
      }
    });
  }
  const auto connect = [&]<class S>(const S& span, Partials partials) {
    if constexpr (Var<S>) {
      link(Slots::only(span.slot()), partials, result, count);
    } else if constexpr (Active<S>) {
      link(span.slots, partials, result, count);
    }
  };
  with_indices<arity>(
      [&](auto... i) { (connect(spans, {results.streams[i + 1], results.totals[i + 1]}), ...); });
}

template <class E, Flat... Args>
GEMEL_INLINE auto map(const char* function, const Args&... args) {
  if constexpr ((Real<Args> && ...)) {
    return at_scalars<E, false>({function}, args...);
  } else {
    using Like = Bare<decltype(shape_giver(args...))>;
    using Result = ResultScalar<Args...>;
    const auto [rows, cols] = common_shape<E>(function, args...);
    if constexpr (Forward<Result>) {
      auto result = container_like<Like, Result>(rows, cols);
      for_each_result<E, false>(
          function, rows * cols, [&](Index i, const Result& x) { result.data()[i] = x; },
          listed(args)...);
      return result;
    } else {
      OutputLike<Like, Args...> out(rows, cols);
      map_spans<E>(function, rows * cols, out.data, out.slots(), span_of(args)...);
      if constexpr (requires(Like x) { x.isNaN(); }) {  // an Eigen::Array gives an Eigen::Array
        return out.finish().array().eval();
      } else {
        return out.finish();
      }
    }
  }
}

}  // namespace gemel::host
