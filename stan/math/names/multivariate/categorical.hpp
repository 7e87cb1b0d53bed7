// The categorical distribution, and the log mass of counts that it shares with the multinomial.
#pragma once

#include <stan/math/formulas/distributions/categorical.hpp>
#include <stan/math/names/matrix/softmax.hpp>
#include <stan/math/names/multivariate/outcomes.hpp>
#include <stan/math/random/categorical.hpp>

#include <algorithm>
#include <functional>

namespace gemel {

// Each of these returns the sum of counts[k] log(probability k), and fills `partials` unless it is
// null.
struct CountsGivenSimplex {
  static void check(const char* function, Span<double> theta) {
    check_simplex(function, "Probabilities parameter", theta);
  }

  template <class T>
  static T log_mass(const int* counts, Span<T> theta, double* partials) {
    T total = 0.0;
    for (Index k = 0; k < theta.size(); ++k) {
      if (counts[k] > 0) {
        total += counts[k] * stan::math::log(theta[k]);
      }
      if (partials != nullptr) {
        partials[k] = CountOfProbability::partial(counts[k], plain_value(theta[k]));
      }
    }
    return total;
  }
};

struct CountsGivenLogits {
  static void check(const char* function, Span<double> beta) {
    constexpr const char* name = "Log odds parameter";
    check_has_elements(function, name, beta.size());
    check_rule(function, name, below_infinity, view_of_span<1>(beta));
    if (std::none_of(beta.data, beta.data + beta.size(), [](double x) { return x > -inf; })) {
      reject_argument(function, name, "must have a finite element!");
    }
  }

  // Odds against the likeliest category keep the relative accuracy of a probability near 1.
  template <class T>
  static T log_mass(const int* counts, Span<T> beta, double* partials) {
    const Scratch scratch;
    const Index size = beta.size();
    const Index top = index_of_best(beta, std::greater<>());
    T* const odds = tape.allocate<T>(size);
    const T other_odds = exps_below_top(beta, top, odds);
    T total = 0.0;
    double others = 0;
    for (Index k = 0; k < size; ++k) {
      if (k != top && counts[k] > 0) {
        others += counts[k];
        total += counts[k] * (beta[k] - beta[top]);
      }
    }
    const double trials = others + counts[top];
    if (partials != nullptr) {
      for (Index k = 0; k < size; ++k) {
        partials[k] = logit_count_partial(static_cast<double>(counts[k]), trials,
                                          plain_value(odds[k]), plain_value(other_odds));
      }
    }
    return total - trials * stan::math::log1p(other_odds);
  }
};

// Checks the parameter's span, and gives the log mass of a count for each of its elements.
template <class Given, bool propto, class S>
ResultScalar<S> log_mass_of_counts(const char* function, const int* counts, const S& parameter) {
  Given::check(function, values_in(parameter));
  if constexpr (!is_kept<propto, S>) {
    return 0;
  } else if constexpr (std::is_same_v<S, VarSpan>) {
    double* const partials = tape.allocate<double>(parameter.size());
    const var total = Given::log_mass(counts, values_in(parameter), partials);
    host::link_to_total(parameter, partials, total);
    return total;
  } else {
    return Given::log_mass(counts, parameter, nullptr);
  }
}

template <class Given, bool propto, class N, Vector P>
auto categorical_log_mass(const char* function, const N& outcomes, const P& parameter) {
  const ScratchFor<P> scratch;
  const Index size = parameter.size();
  int* const counts = tape.allocate<int>(size);
  std::fill_n(counts, size, 0);
  const Span<int> checked = checked_categories(function, host_outcomes(function, outcomes), size);
  for (Index i = 0; i < checked.size(); ++i) {
    ++counts[checked[i] - 1];
  }
  return log_mass_of_counts<Given, propto>(function, counts, span_of(parameter));
}

// Checked weights in proportion to the probabilities, on the arena.
template <class Given>
Span<double> category_weights(const char* function, const Vector auto& parameter) {
  const Span<double> values = plain_span(parameter);
  Given::check(function, values);
  if constexpr (std::is_same_v<Given, CountsGivenSimplex>) {
    return values;
  } else {
    double* const odds = tape.allocate<double>(values.size());
    exps_below_top(values, index_of_best(values, std::greater<>()), odds);
    return {odds, values.size()};
  }
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false>
auto categorical_lpmf(const gemel::Counts auto& n, const gemel::Vector auto& theta) {
  return gemel::categorical_log_mass<gemel::CountsGivenSimplex, propto>("categorical_lpmf", n,
                                                                        theta);
}

template <bool propto = false>
auto categorical_logit_lpmf(const gemel::Counts auto& n, const gemel::Vector auto& beta) {
  return gemel::categorical_log_mass<gemel::CountsGivenLogits, propto>("categorical_logit_lpmf", n,
                                                                       beta);
}

int categorical_rng(const gemel::Vector auto& theta, auto& rng) {
  const gemel::Scratch scratch;
  return gemel::draw_category(
      rng, gemel::category_weights<gemel::CountsGivenSimplex>("categorical_rng", theta));
}

int categorical_logit_rng(const gemel::Vector auto& beta, auto& rng) {
  const gemel::Scratch scratch;
  return gemel::draw_category(
      rng, gemel::category_weights<gemel::CountsGivenLogits>("categorical_logit_rng", beta));
}

}  // namespace stan::math
