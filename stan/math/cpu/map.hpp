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

// The arguments whose partials are these arguments.
template <class E>
constexpr ArgSet other_factors(ArgSet factors) {
  if constexpr (requires { requires E::is_product; }) {
    return ((factors & 1U) << 1U) | ((factors >> 1U) & 1U);
  } else {
    return 0;
  }
}

// Fills `values`, and links the arguments to the slots of the result. A partial that is the same
// for every element, such as those of a sum, is stored once. Those in `borrowed` are not stored:
// each is the other factor of a product, whose values last until the sweep.
template <class E, ArgSet borrowed = 0, class... Spans>
void map_spans(const char* function, Index count, double* values, Slots result,
               const Spans&... spans) {
  constexpr Use use = use_for<false, Spans...>;
  constexpr ArgSet vectors = vectors_in<Spans...>;
  constexpr std::size_t arity = sizeof...(Spans);
  constexpr ArgSet varying =
      use.wanted & ~borrowed &
      varying_partials<PointOf<E, use, vectors, decltype(stream_of(spans))...>>;
  scalar_totals<E, use, vectors>(function, 0, scalar_or_nan(spans)...);
  if (count == 0) {
    return;
  }
  std::array<double, Pack::width> few;
  Results<arity> results;
  results.streams[0] = count < Pack::width ? few.data() : values;
  for_indices<arity>(
      [&](auto i) { results.streams[i + 1] = contains(varying, i) ? new_stream(count) : nullptr; });
  run_elements<E, use, (varying << 1U) | 1U, 0, (use.wanted & ~varying & ~borrowed) << 1U>(
      function, count, results, stream_of(spans)...);
  if (count < Pack::width) {
    for_indices<Pack::width - 1>([&](auto j) {
      if (static_cast<Index>(j) < count) {
        values[j] = few[j];
      }
    });
  }
  const auto partials_for = [&](auto i) -> Partials {
    if constexpr (contains(borrowed, i)) {
      return {get<1 - i>(bundle(&spans...))->data};
    } else {
      return {results.streams[i + 1], results.totals[i + 1]};
    }
  };
  const auto connect = [&]<class S>(const S& span, Partials partials) {
    if constexpr (Var<S>) {
      link(Slots::only(span.slot()), partials, result, count);
    } else if constexpr (Active<S>) {
      link(span.slots, partials, result, count);
    }
  };
  with_indices<arity>([&](auto... i) { (connect(spans, partials_for(i)), ...); });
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
      constexpr ArgSet lasting = arg_set((!Real<Args> && (Active<Args> || outlives_tape<Args>))...);
      map_spans<E, use_for<false, Args...>.wanted & other_factors<E>(lasting)>(
          function, rows * cols, out.data, out.slots(), span_of(args)...);
      if constexpr (requires(Like x) { x.isNaN(); }) {  // an Eigen::Array gives an Eigen::Array
        return out.finish().array().eval();
      } else {
        return out.finish();
      }
    }
  }
}

}  // namespace gemel::host
