// The Bernoulli distribution, by probability and by log odds.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {

inline constexpr Rule binary{"0 or 1", [](auto n) { return n == 0 || n == 1; }};

struct Bernoulli {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", binary}, Arg{"Probability parameter", probability});

  static auto lpdf(auto n, auto theta) {
    const auto success = n == 1;
    // One log serves both outcomes: the second term restores what rounding took from 1 - theta.
    const auto chance = select(success, theta, 1 - theta);
    const auto lost = select(success || theta > 0.5, 0.0, (1 - chance) - theta);
    const auto inverse = select(chance == 0, 0.0, 1 / chance);
    const auto odds = select(chance == 0, inf, select(success, 1 - theta, theta) * inverse);
    return terms(term<0, 1>(-0.0, no_partial, select(success, inverse, -inverse)),
                 log_of_odds_term<0, 1>(log(chance) + lost * select(success, 0.0, inverse), odds));
  }

  static constexpr auto cdf_arguments = bundle(Arg<>{"Random variable"}, get<1>(arguments));

  static auto lcdf(auto n, auto theta) {
    return select(n == 0,
                  bundle(log1m(theta), no_partial, select(theta < 1, -1 / (1 - theta), 0.0)),
                  bundle(select(n < 0, -inf, 0.0), no_partial, 0.0));
  }

  static auto lccdf(auto n, auto theta) {
    return select(n == 0, bundle(log(theta), no_partial, select(theta > 0, 1 / theta, 0.0)),
                  bundle(select(n < 0, 0.0, -inf), no_partial, 0.0));
  }
};

struct BernoulliLogit {
  static constexpr auto arguments = bundle(Arg{"Random variable", binary},
                                           Arg{"Logit transformed probability parameter", not_nan});

  static auto lpdf(auto n, auto alpha) {
    const auto sign = 2 * n - 1;
    const auto against = -sign * alpha;
    const auto small = decay(against);
    const auto miss = select(against < 0, small, 1.0) / (1 + small);
    return terms(term<0, 1>(select(against < 0, 0.0, -against), no_partial, sign * miss),
                 log_of_odds_term<0, 1>(-log1p_of_fraction(small), small));
  }
};

}  // namespace gemel
