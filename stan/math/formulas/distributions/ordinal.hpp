// The probability that a latent variable around lambda falls between two cut points.
// The cut point below the first category is -inf, and the one above the last is inf.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/functions/log_exp.hpp>
#include <stan/math/formulas/functions/normal_tail.hpp>

namespace gemel {

struct BetweenCutPoints {
  static constexpr auto arguments =
      bundle(Arg{"Location parameter", finite}, Arg{"Lower cut point"}, Arg{"Upper cut point"});
};

// The difference of two logistic cdfs is inv_logit(above) inv_logit(below) (1 - exp(-width)). None
// of the factors cancels, and one log serves all three.
struct LogisticBetweenCutPoints : BetweenCutPoints {
  static auto lpdf(auto lambda, auto lower, auto upper) {
    const auto above = lambda - lower;
    const auto below = upper - lambda;
    const auto u = decay(above);
    const auto v = decay(below);
    const auto outside = exp(lower - upper);
    const auto inside = -expm1_given(lower - upper, outside);
    const auto inv_inside = 1 / inside;
    const auto excess = u + v + u * v;
    const auto log_ratio = branch(
        inside > 1e-300, [&] { return log1p_unit((excess + outside) * inv_inside); },
        [&] { return log(1 + excess) - log(inside); });
    const auto scale = 1 / (1 + excess);
    const auto d_above = select(above < 0, 1.0, u) * (1 + v) * scale;
    const auto d_below = select(below < 0, 1.0, v) * (1 + u) * scale;
    const auto d_width = outside * inv_inside;
    return terms(
        term<0, 1, 2>(select(above < 0, above, 0.0) + select(below < 0, below, 0.0) - log_ratio,
                      d_above - d_below, -d_above - d_width, d_below + d_width));
  }
};

// Reflection puts the interval's middle below 0, where the logs of both cdfs are informative.
struct NormalBetweenCutPoints : BetweenCutPoints {
  static auto lpdf(auto lambda, auto lower, auto upper) {
    const auto reflect = lower - lambda > lambda - upper;
    const auto inner = select(reflect, lambda - lower, upper - lambda);
    const auto outer = select(reflect, lambda - upper, lower - lambda);
    const auto whole = LogNormalCdf::joint(select(inner < inf, inner, 0.0));
    const auto possible = get<0>(whole) > -inf;
    const auto point = branch(
        outer > -inf && possible,
        [&] {
          const auto beyond = LogNormalCdf::joint(outer);
          // log(Phi) is concave, so its tangent bounds a gap that rounding has closed.
          const auto gap = get<0>(beyond) - get<0>(whole);
          const auto bound = get<1>(whole) * (lower - upper);
          const auto share =
              value_and_partials<Log1mExp, Use{.wanted = 1}>(select(gap < 0.5 * bound, gap, bound));
          return bundle(get<0>(whole) + get<0>(share), get<1>(whole) * (1 - get<1>(share)),
                        get<1>(beyond) * get<1>(share));
        },
        [&] {
          return bundle(select(inner < inf, get<0>(whole), 0.0),
                        select(inner < inf && possible, get<1>(whole), 0.0), 0.0);
        });
    const auto d_lower = select(reflect, -get<1>(point), get<2>(point));
    const auto d_upper = select(reflect, -get<2>(point), get<1>(point));
    return terms(term<0, 1, 2>(get<0>(point), -(d_lower + d_upper), d_lower, d_upper));
  }
};

}  // namespace gemel
