// The arguments of a generalised linear model, for the drivers of both back ends.
#pragma once

#include <stan/math/cpu/call.hpp>
#include <stan/math/cpu/check.hpp>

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
