// The continuous uniform distribution.
#pragma once

#include <stan/math/formulas/distributions/location_scale.hpp>

namespace gemel {

struct Uniform {
  static constexpr Rule within_reach{"a finite distance from {}",
                                     [](auto beta, auto alpha) { return beta - alpha < inf; }, 1};
  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan}, Arg{"Lower bound parameter", finite},
             Arg{"Upper bound parameter", finite, above<1>, within_reach});

  static auto lpdf(auto y, auto alpha, auto beta) {
    const auto density = 1 / (beta - alpha);
    return terms(value_term<1, 2>(-log(beta - alpha)),
                 term<0, 1, 2>(select(y >= alpha && y <= beta, bundle(0.0, 0.0, density, -density),
                                      bundle(-inf, 0.0, 0.0, 0.0))));
  }

  template <Use use>
  static auto lcdf(auto y, auto alpha, auto beta) {
    const auto density = 1 / (beta - alpha);
    const auto left = y - alpha;
    const auto right = beta - y;
    const auto value = [&] {
      if constexpr (use.leaves_logs) {
        return 0.0;
      } else {
        const auto nearer = select(left < right, left, right) * density;
        return branch(
            left * density > 1e-300 && density < inf,
            [&] { return get<1>(probability_and_log(left < right, nearer)); },
            [&] { return log_of_ratio(left, beta - alpha); });
      }
    }();
    return select(left > 0 && right >= 0,
                  bundle(value, 1 / left, -(right * density) * (1 / left), -density),
                  bundle(select(left > 0, 0.0, -inf), 0.0, 0.0, 0.0));
  }

  template <Use use>
  static auto lccdf(auto y, auto alpha, auto beta) {
    const auto point = lcdf<use>(-y, -beta, -alpha);
    return bundle(get<0>(point), -get<1>(point), -get<3>(point), -get<2>(point));
  }

  static auto odds_against(bool is_lower, auto y, auto alpha, auto beta) {
    const auto own = select(is_lower, y - alpha, beta - y);
    const auto other = select(is_lower, beta - y, y - alpha);
    return select(own > 0, select(other > 0, other / own, 0.0), inf);
  }

  static auto cdf(auto y, auto alpha, auto beta) {
    const auto density = 1 / (beta - alpha);
    const auto p = (y - alpha) / (beta - alpha);
    return select(y >= alpha && y <= beta,
                  bundle(p, density, (y - beta) * density * density, -p * density),
                  bundle(select(y > alpha, 1.0, 0.0), 0.0, 0.0, 0.0));
  }
};

}  // namespace gemel
