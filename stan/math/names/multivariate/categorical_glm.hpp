// Categorical regression.
#pragma once

#include <stan/math/cpu/categorical_glm.hpp>
#include <stan/math/names/bind.hpp>
#include <stan/math/names/multivariate/categorical.hpp>

namespace gemel {

template <bool propto, class N, class X, class Alpha, class Beta>
ResultScalar<X, Alpha, Beta> categorical_glm_on_host(const char* function, const N& n, const X& x,
                                                     const Alpha& alpha, const Beta& beta) {
  using Result = ResultScalar<X, Alpha, Beta>;
  check_outcomes_of_rows(function, n, x);
  check_glm_sizes(function, x.rows(), x.cols(), 0.0, beta.rows());
  stan::math::check_size_match(function, "Intercept", alpha.size(), "Columns of the weight matrix",
                               beta.cols());
  check_has_elements(function, "Intercept", alpha.size());
  check_rule(function, "Weight matrix", finite, beta);
  check_rule(function, "Intercept", finite, alpha);
  const Span<int> outcomes = checked_categories(function, n, alpha.size());
  const auto log_mass_of_row = [&](const Path& name, const auto& own, const auto& row) {
    const auto logits = elementwise<Add>(function, host::product(function, row, beta), alpha);
    check_rule(function, name, finite, logits);
    return categorical_log_mass<CountsGivenLogits, propto>(function, own, logits);
  };
  if constexpr (RowVector<X>) {
    return log_mass_of_row(glm_predictor_name, outcomes, x);
  } else if constexpr (Forward<Result>) {
    const auto& rows = x.eval();
    Result total = 0.0;
    for (Index i = 0; i < x.rows(); ++i) {
      total += log_mass_of_row({glm_predictor_name, static_cast<std::size_t>(i)},
                               outcomes[Real<N> ? 0 : i], rows.row(i));
    }
    return total;
  } else {
    host::GlmTiles tiles(host::dense_operand(span_of(x)), host::dense_operand(span_of(alpha)),
                         host::dense_operand(span_of(beta)), alpha.size());
    const double log_mass = host::categorical_glm(function, outcomes, tiles);
    const Result total = is_kept<propto, X, Alpha, Beta> ? log_mass : 0.0;
    tiles.link_to(total);
    return total;
  }
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false, gemel::Outcomes N, gemel::Flat X, gemel::Flat Alpha,
          gemel::Flat Beta>
auto categorical_logit_glm_lpmf(const N& n, const X& x, const Alpha& alpha, const Beta& beta) {
  using namespace gemel;
  constexpr const char* function = "categorical_logit_glm_lpmf";
  const ScratchFor<X, Alpha, Beta> scratch;
  const auto on_host = [&](const auto& rows) {
    return categorical_glm_on_host<propto>(function, host_outcomes(function, n), rows,
                                           host_view<Dynamic, 1>(alpha), host_view(beta));
  };
  if constexpr (OnDevice<N> || OnDevice<X> || OnDevice<Alpha> || OnDevice<Beta>) {
    if (const auto total =
            drivers_for<N, X, Alpha, Beta>().template categorical_glm<propto>(n, x, alpha, beta)) {
      return *total;
    }
    if (is_one_row(x)) {
      return on_host(host_view<1, Dynamic>(x));
    }
  }
  return on_host(host_view(x));
}

}  // namespace stan::math
