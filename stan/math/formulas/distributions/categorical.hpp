// The categorical distribution, and the counts that it shares with the multinomial.
//
// Odds are taken against the likeliest category, and `rest` adds up all but that one's 1. A
// probability near 1 then keeps the relative accuracy of its log and of its partials.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {

// The greatest log odds, and the other categories' odds against it.
struct LeadingOdds {
  double top = 0;
  double rest = 0;
};

// A category with no count adds nothing, even if it is impossible.
struct CountOfProbability {
  static constexpr auto arguments = bundle(Arg{"Random variable"}, Arg{"Probabilities parameter"});

  static auto partial(const auto& count, const auto& theta) {
    return select(count > 0 && theta > 0, count / theta, 0.0);
  }
  static auto lpdf(auto count, auto theta) {
    return terms(
        term<0, 1>(select(count > 0, count * log(theta), 0.0), no_partial, partial(count, theta)));
  }
};

// The partial of the sum of count log(probability), for one category's log odds.
auto logit_count_partial(const auto& count, const auto& trials, const auto& odds,
                         const auto& rest) {
  return (count * rest + (count - trials * odds)) * (1 / (1 + rest));
}

// One category's part of that sum, with the partial of the whole. It serves reverse mode alone.
struct CountOfLogit {
  static constexpr auto arguments =
      bundle(Arg{"Random variable"}, Arg{"Log odds parameter"}, Arg{"Greatest log odds"},
             Arg{"Other odds"}, Arg{"Number of trials"});

  static auto lpdf(auto count, auto logit, auto top, auto rest, auto trials) {
    const auto gap = logit - top;
    return terms(term<0, 1>(select(count > 0, count * (gap - log1p(rest)), 0.0), no_partial,
                            logit_count_partial(count, trials, exp(gap), rest)));
  }
};

// Whether the outcome is a category and all log odds are finite, and then the log mass. It replaces
// the log odds by their partials.
template <class L>
auto categorical_given_logits(const L& outcome, L* logits, std::ptrdiff_t size) {
  const auto is_outcome = [&](std::ptrdiff_t k) { return outcome == static_cast<double>(k + 1); };
  L top = logits[0];
  auto valid = finite.test(top);
  for (std::ptrdiff_t k = 1; k < size; ++k) {
    valid = valid && finite.test(logits[k]);
    top = select(logits[k] > top, logits[k], top);
  }
  L chosen = nan;
  L below = 0.0;
  L ties = -1.0;
  for (std::ptrdiff_t k = 0; k < size; ++k) {
    const L gap = logits[k] - top;
    chosen = select(is_outcome(k), gap, chosen);
    logits[k] = exp(gap);
    below = below + select(gap < 0, logits[k], 0.0);
    ties = ties + select(gap < 0, 0.0, 1.0);
  }
  const L rest = below + ties;
  for (std::ptrdiff_t k = 0; k < size; ++k) {
    logits[k] = logit_count_partial(select(is_outcome(k), 1.0, 0.0), 1.0, logits[k], rest);
  }
  return bundle(valid && chosen <= 0, chosen - log1p_unit(rest));
}

}  // namespace gemel
