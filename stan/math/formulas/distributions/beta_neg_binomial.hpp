// The beta negative binomial distribution.
#pragma once

#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/beta_contest.hpp>

namespace gemel {

struct BetaNegBinomial : FromLogTail<BetaNegBinomial> {
  static constexpr auto arguments = bundle(Arg{"Failures variable", nonnegative},
                                           Arg{"Number of successes parameter", positive_finite},
                                           Arg{"Prior success parameter", positive_finite},
                                           Arg{"Prior failure parameter", positive_finite});
  static constexpr auto cdf_arguments = bundle(Arg{"Failures variable", not_nan}, get<1>(arguments),
                                               get<2>(arguments), get<3>(arguments));

  template <Use use>
  static auto lpdf(auto n, auto r, auto a, auto b) {
    // Outside its arm, this leaves the loop where the shapes are scalars.
    const auto shapes = lgamma(a + b) - lgamma(a) - lgamma(b);
    const auto plain = [&] {
      return shapes + lgamma(a + r) - lgamma(r) + lgamma(r + n) + lgamma(b + n) - lgamma(n + 1) -
             lgamma(a + b + r + n);
    };
    const auto careful = [&] {
      return branch(
          n == 0, [&] { return log_beta_moment(a, r, b); },
          [&] { return log_table_weight(a, b, r, n) - log(n); });
    };
    auto mass = branch(n > 0 && a + b + r + n < plain_lgamma_limit, plain, careful);
    if constexpr (use.propto) {
      mass = mass + lgamma(n + 1);
    }
    return terms(term<0, 1, 2, 3>(mass, no_partial, LogTableWeight::quick_partial(r, a, n, b),
                                  LogTableWeight::quick_partial(a, r, b, n),
                                  LogTableWeight::quick_partial(b, a, n, r)));
  }

  // There are more than n failures when the probability is below a Beta(r, n + 1) variate.
  template <Use use>
  static auto log_tail(Tail tail, auto n, auto r, auto a, auto b) {
    const auto found = log_beta_contest<use.wants(2), use.wants(3), use.wants(1)>(
        opposite(tail), a, select(n < 0, 1.0, n + 1), b, r);
    return clip_count_tail(
        tail, n < 0, false,
        bundle(get<0>(found), no_partial, get<3>(found), get<1>(found), get<2>(found)));
  }
};

}  // namespace gemel
