// The CPU driver for elementwise maps. opencl/map.hpp is its twin.
#pragma once

#include <stan/math/cpu/elementwise.hpp>
#include <stan/math/cpu/loop.hpp>
#include <stan/math/cpu/output.hpp>

#include <algorithm>
#include <array>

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
