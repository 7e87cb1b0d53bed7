// The multinomial and Dirichlet-multinomial distributions.
#pragma once

#include <stan/math/formulas/distributions/multinomial.hpp>
#include <stan/math/names/multivariate/categorical.hpp>
#include <stan/math/names/multivariate/dirichlet.hpp>
#include <stan/math/random/multinomial.hpp>

#include <numeric>
#include <vector>

namespace gemel {

// Checks the counts, and gives their total.
inline double trial_count(const char* function, Span<int> counts, Index categories) {
  stan::math::check_size_match(function, "Random variable", counts.size(), "the parameter",
                               categories);
  check_rule(function, "Random variable", nonnegative, counts);
  return std::accumulate(counts.data, counts.data + counts.size(), 0.0);
}

// Completes the sum of count log(probability), on either back end. `values` are the parameter's,
// and `leading` gives their LeadingOdds if they are log odds.
template <class Given, bool propto, class T>
T with_multinomial_coefficient(const char* function, const T& powers, const auto& counts,
                               double trials, const auto& values, auto leading) {
  if constexpr (propto) {
    return powers;
  } else if (trials < plain_lgamma_limit) {
    return powers + (lgamma1p(trials) - sum_of<Lgamma1p>(function, counts));
  } else {
    return with_accurate_value(powers, [&] {
      if constexpr (std::is_same_v<Given, CountsGivenSimplex>) {
        return sum_of<MultinomialShare>(function, counts, values, trials);
      } else {
        const LeadingOdds odds = leading();
        return sum_of<MultinomialLogitShare>(function, counts, values, odds.top, log1p(odds.rest),
                                             trials);
      }
    });
  }
}

template <class Given, bool propto>
auto multinomial_log_mass(const char* function, const auto& n, const Vector auto& parameter) {
  const ScratchFor<decltype(parameter)> scratch;
  const Span<int> counts = host_outcomes(function, n);
  const double trials = trial_count(function, counts, parameter.size());
  const auto span = span_of(parameter);
  const auto powers = log_mass_of_counts<Given, propto>(function, counts.data, span);
  const Span<double> values = values_in(span);
  return with_multinomial_coefficient<Given, propto>(
      function, powers, view_of_span<1>(counts), trials, view_of_span<1>(values), [&] {
        const Index top = index_of_best(values, std::greater<>());
        return LeadingOdds{values[top],
                           exps_below_top(values, top, tape.allocate<double>(values.size()))};
      });
}

// For checked counts, on either back end. `values` are alpha's.
template <bool propto, class Alpha>
ResultScalar<Alpha> checked_dirichlet_multinomial(const char* function, const auto& counts,
                                                  double trials, const Alpha& alpha,
                                                  const auto& values) {
  const auto each = log_density<LogMultisetCount, propto>(function, counts, alpha);
  const auto size = stan::math::sum(alpha);
  const auto plain = each - log_density<LogMultisetCount, propto>(function, trials, size);
  if constexpr (is_kept<propto, Alpha>) {
    if (const double total = plain_value(size); std::min(trials, total) >= plain_lgamma_limit) {
      return with_accurate_value(plain, [&] {
        return sum_of<MultisetShare<propto>>(function, counts, values, trials, total) -
               MultisetShare<propto>::value(trials, total, trials, total);
      });
    }
  }
  return plain;
}

template <bool propto>
auto dirichlet_multinomial_log_mass(const char* function, const auto& n, const Vector auto& alpha) {
  const ScratchFor<decltype(alpha)> scratch;
  const Span<int> counts = host_outcomes(function, n);
  const double trials = trial_count(function, counts, alpha.size());
  check_has_elements(function, "Prior sample sizes", alpha.size());
  const auto sizes = span_of(alpha);
  return checked_dirichlet_multinomial<propto>(function, view_of_span<1>(counts), trials,
                                               view_of_span<1>(sizes),
                                               view_of_span<1>(values_in(sizes)));
}

std::vector<int> draw_checked_counts(const char* function, auto& rng, Span<double> weights,
                                     int trials) {
  check_rule(function, "Number of trials", nonnegative, trials);
  return draw_counts(rng, weights, trials);
}

}  // namespace gemel

namespace stan::math {

template <bool propto = false>
auto multinomial_lpmf(const std::vector<int>& counts, const gemel::Vector auto& theta) {
  return gemel::multinomial_log_mass<gemel::CountsGivenSimplex, propto>("multinomial_lpmf", counts,
                                                                        theta);
}

template <bool propto = false>
auto multinomial_logit_lpmf(const std::vector<int>& counts, const gemel::Vector auto& beta) {
  return gemel::multinomial_log_mass<gemel::CountsGivenLogits, propto>("multinomial_logit_lpmf",
                                                                       counts, beta);
}

template <bool propto = false, gemel::Vector Alpha>
auto dirichlet_multinomial_lpmf(const std::vector<int>& counts, const Alpha& alpha) {
  return gemel::dirichlet_multinomial_log_mass<propto>("dirichlet_multinomial_lpmf", counts, alpha);
}

std::vector<int> multinomial_rng(const gemel::Vector auto& theta, int trials, auto& rng) {
  constexpr const char* function = "multinomial_rng";
  const gemel::Scratch scratch;
  return gemel::draw_checked_counts(
      function, rng, gemel::category_weights<gemel::CountsGivenSimplex>(function, theta), trials);
}

std::vector<int> multinomial_logit_rng(const gemel::Vector auto& beta, int trials, auto& rng) {
  constexpr const char* function = "multinomial_logit_rng";
  const gemel::Scratch scratch;
  return gemel::draw_checked_counts(
      function, rng, gemel::category_weights<gemel::CountsGivenLogits>(function, beta), trials);
}

std::vector<int> dirichlet_multinomial_rng(const gemel::Vector auto& alpha, int trials, auto& rng) {
  constexpr const char* function = "dirichlet_multinomial_rng";
  const Eigen::VectorXd theta = gemel::draw_dirichlet(function, alpha, rng);
  return gemel::draw_checked_counts(function, rng, gemel::span_of(theta), trials);
}

}  // namespace stan::math
