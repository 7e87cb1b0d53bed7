// The inverse of the regularised incomplete beta function.
#pragma once

#include <stan/math/formulas/functions/incomplete_beta.hpp>

namespace gemel {

// The t at which I_x(a, b) = p for x = inv_logit(t), with 0 < p < 1.
struct BetaQuantileLogOdds {
  static constexpr bool out_of_line = true;

  // Newton's method on the log of the smaller tail. That log is concave in t, so after one step
  // each step goes up, until rounding stops it. Far out in a tail it may gain only 1 a step.
  static auto value(auto a, auto b, auto p) {
    using L = decltype(p);
    const auto lower = p <= 0.5;
    const L own = select(lower, a, b);
    const L other = select(lower, b, a);
    const L target = log(select(lower, p, 1 - p));
    const auto state = iterate<L>(
        bundle(log(own) - log(other), 1.0), [](auto, auto gain) { return gain > 0; },
        [&](auto n, auto t, auto) {
          const auto found =
              log_beta_tail<false, false>(Tail::lower, own, other, split_by_log_odds(t), 0.0);
          const L step = (target - get<0>(found)) * exp(-get<3>(found));
          return bundle(t + step, select(n == 1, 1.0, step - epsilon * (1 + abs(t))));
        },
        2000);
    return select(lower, get<0>(state), -get<0>(state));
  }

  static auto partials(auto t, auto a, auto b, auto p) {
    const auto lower = p <= 0.5;
    const auto sign = select(lower, 1.0, -1.0);
    const auto found = log_beta_tail<true, true>(
        Tail::lower, select(lower, a, b), select(lower, b, a), split_by_log_odds(sign * t), 0.0);
    const auto run = exp(-get<3>(found));
    return bundle(-sign * run * select(lower, get<1>(found), get<2>(found)),
                  -sign * run * select(lower, get<2>(found), get<1>(found)),
                  run / select(lower, p, 1 - p));
  }
};

struct InvIncBeta {
  static constexpr auto arguments =
      bundle(Arg{"a", positive_finite}, Arg{"b", positive_finite}, Arg{"p", probability});
  static constexpr bool iterative = true;

  template <Use use>
  static auto joint(auto a, auto b, auto p) {
    const auto at_an_end = p == 0 || p == 1;
    const auto t = value_and_partials<BetaQuantileLogOdds, use>(a, b, select(at_an_end, 0.5, p));
    const auto at = split_by_log_odds(get<0>(t));
    // The partial for p can outlast the underflow of x.
    const auto d_p = exp(at.log_x + at.log_y + log(get<3>(t)));
    const auto own = select(p == 0, a, b);
    const auto end_slope = select(own == 1, 1 / select(p == 0, b, a), select(own > 1, inf, 0.0));
    return select(at_an_end, bundle(select(p == 0, 0.0, 1.0), 0.0, 0.0, end_slope),
                  bundle(at.x, at.x * at.y * get<1>(t), at.x * at.y * get<2>(t), d_p));
  }
};

}  // namespace gemel
