// The CPU driver for generalised linear models. opencl/glm.hpp is its twin.
#pragma once

#include <stan/math/cpu/glm_arguments.hpp>
#include <stan/math/cpu/glm_tiles.hpp>
#include <stan/math/cpu/map.hpp>
#include <stan/math/cpu/operand.hpp>
#include <stan/math/cpu/product.hpp>
#include <stan/math/cpu/sum.hpp>
#include <stan/math/formulas/functions/arithmetic.hpp>
#include <stan/math/formulas/glm.hpp>

namespace gemel::host {

// Has the type and size of the predictor, among the arguments of a density.
template <class... Factors>
auto predictor_stand_in(Index rows) {
  std::conditional_t<(Active<Factors> || ...), VarSpan, Span<double>> predictor;
  predictor.rows = rows;
  return predictor;
}

template <class S>
GEMEL_INLINE S advanced(S stream, Index offset) {
  if constexpr (std::is_pointer_v<S>) {
    return stream != nullptr ? stream + offset : stream;
  } else {
    return stream;
  }
}

// `spans` are the density's arguments, with a stand-in for the predictor.
template <class E, bool propto, class... Spans>
auto glm_spans(const char* function, GlmTiles& tiles, Spans... spans) {
  constexpr Use use = use_for<propto, Spans...>;
  constexpr ArgSet vectors = vectors_in<Spans...>;
  const Index count = common_size<E>(function, spans...);
  Results<E::arity> results;
  results.totals = scalar_totals<E, use, vectors>(function, count, scalar_or_nan(spans)...);
  constexpr ArgSet streamed = use.wanted & vectors & ~(1U << E::predictor);
  std::array<double*, E::arity> partials{};
  for_indices<E::arity>([&](auto i) {
    partials[i] = contains(streamed, i) ? new_stream(count + Pack::width) : nullptr;
  });
  const auto inputs = bundle(stream_of(spans)...);
  while (tiles.next()) {
    results.first_index = tiles.first;
    for_indices<E::arity>(
        [&](auto i) { results.streams[i + 1] = advanced(partials[i], tiles.first); });
    results.streams[E::predictor + 1] = tiles.slopes;
    auto here = unpack([&](auto... s) { return bundle(advanced(s, tiles.first)...); }, inputs);
    get<E::predictor>(here) = tiles.predictors;
    unpack(
        [&](auto... s) {
          run_elements<E, use, stored_by_sum(use, vectors), summed_by_sum(use, vectors)>(
              function, tiles.count, results, s...);
        },
        here);
  }
  const auto total = total_result(results.totals, spans...);
  with_indices<E::arity>([&](auto... i) {
    ((contains(streamed, i) ? link_to_total(spans, partials[i], total) : void()), ...);
  });
  tiles.link_to(total);
  return total;
}

template <class E, bool propto, class X, class Alpha, class Beta, class... Others>
auto glm(const char* function, const X& x, const Alpha& alpha, const Beta& beta,
         const Others&... others) {
  using Result = ResultScalar<X, Alpha, Beta, Others...>;
  const ScratchFor<Result> scratch;
  check_glm(function, x, alpha, beta);
  if constexpr (RowVector<X> || Forward<Result>) {
    const auto predictor =
        map<FunctionElement<Add, 2>>(function, product(function, x, beta), alpha);
    return with_predictor<E>([&](const auto&... args) { return sum<E, propto>(function, args...); },
                             predictor, others...);
  } else {
    GlmTiles tiles(dense_operand(span_of(x)), any_operand(alpha), dense_operand(span_of(beta)), 1);
    return with_predictor<E>(
        [&](const auto&... args) {
          return glm_spans<E, propto>(function, tiles, span_of(args)...);
        },
        predictor_stand_in<X, Alpha, Beta>(x.rows()), others...);
  }
}

}  // namespace gemel::host
