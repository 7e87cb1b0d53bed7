// The uniform distribution on a range of integers.
#pragma once

#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/power.hpp>

namespace gemel {

struct DiscreteRange : FromLogTail<DiscreteRange> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan}, Arg{"Lower bound parameter", finite},
             Arg{"Upper bound parameter", at_least<1>});

  static auto lpdf(auto n, auto lower, auto upper) {
    return terms(term<0, 1, 2>(select(n >= lower && n <= upper, -log(upper - lower + 1), -inf),
                               no_partial, no_partial, no_partial));
  }

  template <Use>
  static auto log_tail(Tail tail, auto n, auto lower, auto upper) {
    const auto through = n - lower + 1;
    const auto beyond = upper - n;
    const auto odds_against = tail == Tail::lower ? beyond / through : through / beyond;
    return clip_count_tail(tail, n < lower, n >= upper,
                           bundle(-log1p(odds_against), no_partial, no_partial, no_partial));
  }
};

}  // namespace gemel
