// The CPU driver for a sum over elements: log densities, log cdfs and log Jacobians.
// opencl/sum.hpp is its twin.
#pragma once

#include <stan/math/cpu/elementwise.hpp>
#include <stan/math/cpu/loop.hpp>

namespace gemel::host {

// The entries of a sum's points that go to streams, and those that are added up.
constexpr ArgSet stored_by_sum(Use use, ArgSet vectors) { return (use.wanted & vectors) << 1U; }
constexpr ArgSet summed_by_sum(Use use, ArgSet vectors) {
  return ((use.wanted & ~vectors) << 1U) | 1U;
}

// Makes room for the partials of each container of vars.
template <class... Spans>
GEMEL_INLINE void make_streams(Results<sizeof...(Spans)>& results, Index count, const Spans&...) {
  with_indices<sizeof...(Spans)>([&](auto... i) {
    ((results.streams[i + 1] = std::is_same_v<Spans, VarSpan> ? new_stream(count) : nullptr), ...);
  });
}

// Links a container of vars to a scalar result; anything else needs no link.
GEMEL_INLINE void link_to_total(const VarSpan& span, const double* partials, const var& total) {
  link(span.slots, {partials}, Slots::only(total.slot()), span.size());
}
GEMEL_INLINE void link_to_total(const auto&, const double*, const auto&) {}

template <class E, bool propto, class... Spans>
auto sum_spans(const char* function, const Spans&... spans) {
  constexpr Use use = use_for<propto, Spans...>;
  constexpr ArgSet vectors = vectors_in<Spans...>;
  const Index count = common_size<E>(function, spans...);
  Results<sizeof...(Spans)> results;
  results.totals = scalar_totals<E, use, vectors>(function, count, scalar_or_nan(spans)...);
  make_streams(results, count, spans...);
  if (count > 0) {
    run_elements<E, use, stored_by_sum(use, vectors), summed_by_sum(use, vectors)>(
        function, count, results, stream_of(spans)...);
  }
  const auto total = total_result(results.totals, spans...);
  with_indices<sizeof...(Spans)>(
      [&](auto... i) { (link_to_total(spans, results.streams[i + 1], total), ...); });
  return total;
}

template <class E, bool propto, Flat... Args>
GEMEL_INLINE auto sum(const char* function, const Args&... args) {
  using Result = ResultScalar<Args...>;
  if constexpr ((Real<Args> && ...)) {
    return at_scalars<E, propto>({function}, args...);
  } else if constexpr (Forward<Result>) {
    Result total = 0.0;
    for_each_result<E, propto>(
        function, common_size<E>(function, args...), [&](Index, const Result& x) { total += x; },
        listed(args)...);
    return total;
  } else {
    const Scratch<!Var<Result>> scratch;
    return sum_spans<E, propto>(function, span_of(args)...);
  }
}

}  // namespace gemel::host
