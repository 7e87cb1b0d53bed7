// The CPU driver for generalised linear models. opencl/glm.hpp is its twin.
#pragma once

#include <stan/math/cpu/check.hpp>
#include <stan/math/cpu/map.hpp>
#include <stan/math/cpu/product.hpp>
#include <stan/math/cpu/sum.hpp>
#include <stan/math/formulas/functions/arithmetic.hpp>
#include <stan/math/formulas/glm.hpp>

#include <algorithm>

namespace gemel {

// Calls f with the density's arguments: `others`, with `predictor` put in at its position.
template <class E>
GEMEL_INLINE auto with_predictor(auto f, const auto& predictor, const auto&... others) {
  const auto rest = bundle(&others...);
  const auto argument = [&](auto i) -> const auto& {
    if constexpr (i == E::predictor) {
      return predictor;
    } else {
      return *get<i - (i > E::predictor ? 1 : 0)>(rest);
    }
  };
  return with_indices<E::arity>([&](auto... i) { return f(argument(i)...); });
}

template <class Alpha>
void check_glm_sizes(const char* function, Index rows, Index cols, const Alpha& alpha,
                     Index weights) {
  if (weights != cols) {
    refuse_sizes(function, "Columns of the matrix of independent variables", cols, "Weight vector",
                 weights);
  }
  if (!Real<Alpha> && size_of(alpha) != rows) {
    refuse_sizes(function, "Rows of the matrix of independent variables", rows, "Intercept",
                 size_of(alpha));
  }
}

template <class X>
void check_glm(const char* function, const X& x, const auto& alpha, const auto& beta) {
  // A row vector stands for every row.
  check_glm_sizes(function, RowVector<X> ? size_of(alpha) : x.rows(), x.cols(), alpha, beta.size());
  check_rule(function, "Weight vector", finite, beta);
  check_rule(function, "Intercept", finite, alpha);
}

}  // namespace gemel

namespace gemel::host {

// Rows are taken in tiles that stay in the cache between the predictor and the gradient, so that
// x comes from memory once.
inline Index glm_tile_rows(Index cols) {
  constexpr Index cached_elements = Index{1} << 15U;
  return std::clamp<Index>(cached_elements / std::max<Index>(cols, 1) / 32 * 32, 256, 2048);
}

template <class S>
GEMEL_INLINE S advanced(S stream, Index offset) {
  if constexpr (std::is_pointer_v<S>) {
    return stream != nullptr ? stream + offset : stream;
  } else {
    return stream;
  }
}

// `spans` are the density's arguments, with an empty span of the right size for the predictor.
template <class E, bool propto, class Alpha, class Beta, class... Spans>
auto glm_spans(const char* function, Span<double> x, Alpha alpha, Beta beta, Spans... spans) {
  constexpr Use use = use_for<propto, Spans...>;
  constexpr ArgSet vectors = vectors_in<Spans...>;
  constexpr std::size_t slope_entry = E::predictor + 1;
  const Index count = common_size<E>(function, spans...);
  const Index tile = std::min(glm_tile_rows(x.cols), count);
  Results<E::arity> results;
  results.totals = scalar_totals<E, use, vectors>(function, count, scalar_or_nan(spans)...);
  // Only a vector of intercepts needs the predictor's partials after their tile.
  constexpr bool keep_slopes = std::is_same_v<Alpha, VarSpan>;
  std::array<double*, E::arity + 1> streams{};
  for_indices<E::arity>([&](auto i) {
    if constexpr (contains(use.wanted & vectors, i)) {
      streams[i + 1] = new_stream((i != E::predictor || keep_slopes ? count : tile) + Pack::width);
    }
  });
  double* const predictor = new_stream(tile);
  double* const d_beta = tape.allocate<double>(x.cols);
  std::fill_n(d_beta, x.cols, 0.0);
  double d_alpha = 0;
  const auto intercept = stream_of(alpha);
  auto inputs = bundle(stream_of(spans)...);
  for (Index first = 0; first < count; first += tile) {
    const RowRange rows{x, first, std::min(tile, count - first)};
    for (Index i = 0; i < rows.count; ++i) {
      predictor[i] = element_of(intercept, first + i);
    }
    add_product(rows, beta.data, predictor);
    results.first_index = first;
    for (std::size_t k = 0; k < streams.size(); ++k) {
      const bool moves = streams[k] != nullptr && (k != slope_entry || keep_slopes);
      results.streams[k] = moves ? streams[k] + first : streams[k];
    }
    auto here = unpack([&](auto... s) { return bundle(advanced(s, first)...); }, inputs);
    get<E::predictor>(here) = predictor;
    unpack(
        [&](auto... s) {
          run_elements<E, use, stored_by_sum(use, vectors), summed_by_sum(use, vectors)>(
              function, rows.count, results, s...);
        },
        here);
    if constexpr (Active<Beta>) {
      add_transposed_product(rows, results.streams[slope_entry], d_beta);
    }
    if constexpr (Var<Alpha>) {
      d_alpha += add_up(results.streams[slope_entry], rows.count);
    }
  }
  const auto total = total_result(results.totals, spans...);
  with_indices<E::arity>([&](auto... i) {
    ((i != E::predictor ? link_to_total(spans, streams[i + 1], total) : void()), ...);
  });
  link_to_total(beta, d_beta, total);
  link_to_total(alpha, streams[slope_entry], total);
  if constexpr (Var<Alpha>) {
    link(Slots::only(alpha.slot()), {.all = d_alpha}, Slots::only(total.slot()), 1);
  }
  return total;
}

template <class E, bool propto, class X, class Alpha, class Beta, class... Others>
auto glm(const char* function, const X& x, const Alpha& alpha, const Beta& beta,
         const Others&... others) {
  using Result = ResultScalar<X, Alpha, Beta, Others...>;
  const Scratch<!Var<BaseLane<Result>>> scratch;
  check_glm(function, x, alpha, beta);
  if constexpr (Active<X> || RowVector<X> || Forward<Result>) {
    const auto predictor =
        map<FunctionElement<Add, 2>>(function, product(function, x, beta), alpha);
    return with_predictor<E>([&](const auto&... args) { return sum<E, propto>(function, args...); },
                             predictor, others...);
  } else {
    std::conditional_t<Active<Alpha> || Active<Beta>, VarSpan, Span<double>> predictor;
    predictor.rows = x.rows();
    return with_predictor<E>(
        [&](const auto&... args) {
          return glm_spans<E, propto>(function, span_of(x), span_of(alpha), span_of(beta),
                                      span_of(args)...);
        },
        predictor, others...);
  }
}

}  // namespace gemel::host
