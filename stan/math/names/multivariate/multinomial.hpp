// The multinomial and Dirichlet-multinomial distributions.
#pragma once

#include <stan/math/formulas/functions/beta.hpp>
#include <stan/math/names/multivariate/categorical.hpp>
#include <stan/math/names/multivariate/dirichlet.hpp>
#include <stan/math/random/multinomial.hpp>

#include <numeric>
#include <vector>

namespace gemel {

// Checks the counts, and gives their total.
inline double trial_count(const char* function, const std::vector<int>& counts, Index categories) {
  stan::math::check_size_match(function, "Random variable", size_of(counts), "the parameter",
                               categories);
  check_rule(function, "Random variable", nonnegative, counts);
  return std::accumulate(counts.begin(), counts.end(), 0.0);
}

template <class Given, bool propto>
auto multinomial_log_mass(const char* function, const std::vector<int>& counts,
                          const Vector auto& parameter) {
  const ScratchFor<decltype(parameter)> scratch;
  [[maybe_unused]] const double trials = trial_count(function, counts, parameter.size());
  auto total = log_mass_of_counts<Given, propto>(function, counts.data(), span_of(parameter));
  if constexpr (!propto) {
    total += lgamma1p(trials) - sum_of<Lgamma1p>(function, counts);
  }
  return total;
}

// log(Gamma(alpha + n) / (Gamma(alpha) n!)), as -log(n B(alpha, n)), which does not cancel.
struct LogMultisetCount {
  static constexpr auto arguments =
      bundle(Arg{"Random variable"}, Arg{"Prior sample sizes", positive_finite});

  static auto lpdf(auto n, auto alpha) {
    const auto some = select(n > 0, n, 1.0);
    return terms(
        term<0>(-log(some), no_partial),
        term<0, 1>(select(n > 0, -lbeta(alpha, some), 0.0), no_partial, digamma_step(alpha, n)));
  }
};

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
  constexpr const char* function = "dirichlet_multinomial_lpmf";
  const gemel::ScratchFor<Alpha> scratch;
  const double trials = gemel::trial_count(function, counts, alpha.size());
  gemel::check_has_elements(function, "Prior sample sizes", alpha.size());
  const auto sizes = gemel::column_view(alpha);
  const auto each = gemel::log_density<gemel::LogMultisetCount, propto>(function, counts, sizes);
  return each - gemel::log_density<gemel::LogMultisetCount, propto>(function, trials, sum(sizes));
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
