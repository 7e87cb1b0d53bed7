// The multinomial, Dirichlet and Dirichlet-multinomial log densities at a large total.
//
// There the plain terms are about total log(total) and cancel. These forms take the large parts out
// of each category's share. They are values alone: the plain partials lose nothing that the
// arguments' own rounding does not.
#pragma once

#include <stan/math/formulas/functions/arithmetic.hpp>
#include <stan/math/formulas/functions/beta.hpp>
#include <stan/math/formulas/functions/gamma_kernel.hpp>

namespace gemel {

// a log(a) - a - lgamma(a + 1), for a > 0.
auto log_poisson_peak(const auto& a) { return log_poisson_weight(a, a, log(a)); }

// weight log(total theta / weight) - less log(theta), for weight > 0.
auto weighted_log_ratio(const auto& weight, const auto& theta, const auto& total, double less) {
  const auto excess = fma(total, theta, -weight);
  const auto times_log_theta = [&](const auto& power) {
    return select(power == 0, 0.0, power * log(theta));
  };
  return branch(
      abs(excess) < 0.5 * weight,
      [&] { return weight * log1p(excess / weight) - times_log_theta(less); },
      [&] { return times_log_theta(weight - less) + weight * log_of_ratio(total, weight); });
}

// A category's part of log(trials! / product of n!), beyond n log(trials / n).
auto multinomial_peak_share(const auto& n, const auto& trials) {
  return select(n == trials, 0.0, log_poisson_peak(n) - n / trials * log_poisson_peak(trials));
}

struct MultinomialShare {
  static auto value(auto n, auto theta, auto trials) {
    return select(n > 0,
                  weighted_log_ratio(n, theta, trials, 0) + multinomial_peak_share(n, trials), 0.0);
  }
};

// The means add up to the trials, so each share may lose its mean's excess. The rounding of the
// probabilities then has no first-order effect.
struct MultinomialLogitShare {
  static auto value(auto n, auto logit, auto top, auto log_rest, auto trials) {
    const auto log_theta = (logit - top) - log_rest;
    const auto mean = trials * exp(log_theta);
    const auto excess = mean - n;
    const auto deviance = branch(
        abs(excess) < 0.5 * n, [&] { return n * log1pmx(excess / n); },
        [&] { return n * (log_theta + log(trials / n)) - excess; });
    return select(n > 0, deviance + multinomial_peak_share(n, trials), -mean);
  }
};

// The log density is the sum of these, less log_poisson_peak(total) + log(total).
struct DirichletShare {
  static auto value(auto theta, auto alpha, auto total) {
    return weighted_log_ratio(alpha, theta, total, 1) + log_poisson_peak(alpha) + log(alpha);
  }
};

// Splits x in two. The high parts add up exactly, to anything below `bound`.
template <bool high>
struct PartOfSummand {
  static auto value(auto x, auto bound) {
    const auto rounded = (x + bound) - bound;
    return select(high, rounded, x - rounded);
  }
};

// A negative binomial log mass at the odds of the totals. The Dirichlet-multinomial's is the sum of
// these, less that of the totals.
template <bool propto>
struct MultisetShare {
  static auto value(auto n, auto alpha, auto trials, auto total) {
    const auto at = split_by_odds(total, trials);
    const auto some = select(n > 0, n, 1.0);
    return select(n > 0, log_beta_weight(alpha, some, at) - select(propto, 0.0, log(some)),
                  alpha * at.log_x);
  }
};

}  // namespace gemel
