// The Pareto distributions.
#pragma once

#include <stan/math/formulas/distributions/location_scale.hpp>

namespace gemel {

struct ParetoType2 {
  // A location that is not finite is left for its own rule to name.
  static constexpr Rule in_support{at_least<1>.wording,
                                   [](auto y, auto mu) { return y >= mu || !(mu < inf); }, 1};

  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan, in_support}, Arg{"Location parameter", finite},
             Arg{"Scale parameter", positive_finite}, Arg{"Shape parameter", positive_finite});

  static auto lpdf(auto y, auto mu, auto lambda, auto alpha) {
    const auto gap = y - mu;
    const auto growth = log1p_quotient(gap, lambda);
    const auto d_mu = (alpha + 1) / (lambda + gap);
    const auto d_lambda = (alpha * (gap / (lambda + gap)) - lambda / (lambda + gap)) * (1 / lambda);
    return terms(value_term<2>(-log(lambda)), value_term<3>(log(alpha)),
                 term<0, 1, 2, 3>(flat_if_impossible(
                     bundle(-(alpha + 1) * growth, -d_mu, d_mu, d_lambda, 1 / alpha - growth))));
  }

  static auto lcdf(auto y, auto mu, auto lambda, auto alpha) {
    const auto gap = y - mu;
    const auto growth = log1p_quotient(gap, lambda);
    const auto is_linear = growth < 1e-100;  // and may have underflowed
    const auto point = log_exponential_cdf(alpha * growth, [&] {
      return log(alpha) +
             branch(
                 is_linear, [&] { return log_of_ratio(gap, lambda); }, [&] { return log(growth); });
    });
    const auto d_log_gap = get<1>(point) * select(is_linear, 1.0, gap / (lambda + gap) / growth);
    return flat_where(gap == 0 || gap == inf,
                      bundle(get<0>(point), d_log_gap / gap, -(d_log_gap / gap),
                             -d_log_gap * (1 / lambda), get<1>(point) * (1 / alpha)));
  }

  static auto lccdf(auto y, auto mu, auto lambda, auto alpha) {
    const auto gap = y - mu;
    const auto growth = log1p_quotient(gap, lambda);
    const auto d_mu = alpha / (lambda + gap);
    return flat_if_impossible(
        bundle(-alpha * growth, -d_mu, d_mu, d_mu * gap * (1 / lambda), -growth));
  }
};

// The second type with mu = lambda = y_min, except that y may lie below the support.
struct Pareto {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan}, Arg{"Scale parameter", positive_finite},
             Arg{"Shape parameter", positive_finite});
  static constexpr auto cdf_arguments =
      bundle(Arg{"Random variable", nonnegative}, get<1>(arguments), get<2>(arguments));

  // alpha log(y_min) - (alpha + 1) log(y), less a summand that propto drops.
  template <Use use>
  static auto log_powers(const auto& log_ratio, const auto& y_min, const auto& alpha) {
    if constexpr (use.keeps(0, 2) && use.keeps(1, 2)) {
      return -(alpha + 1) * log_ratio - log(y_min);
    } else if constexpr (use.keeps(0)) {
      return -(alpha + 1) * (log_ratio + log(y_min));
    } else {
      return alpha * log(y_min);
    }
  }

  template <Use use>
  static auto lpdf(auto y, auto y_min, auto alpha) {
    const auto log_ratio = log1p_quotient(y - y_min, y_min);
    const auto inside = bundle(log_powers<use>(log_ratio, y_min, alpha), -(alpha + 1) / y,
                               alpha / y_min, 1 / alpha - log_ratio);
    return terms(value_term<2>(log(alpha)),
                 term<0, 1, 2>(select(y >= y_min && y < inf, inside, bundle(-inf, 0.0, 0.0, 0.0))));
  }

  static auto from_type_2(const auto& is_below, double value_below, const auto& point) {
    return select(
        is_below, bundle(value_below, 0.0, 0.0, 0.0),
        bundle(get<0>(point), get<1>(point), get<2>(point) + get<3>(point), get<4>(point)));
  }

  static auto lcdf(auto y, auto y_min, auto alpha) {
    return from_type_2(y < y_min, -inf, ParetoType2::lcdf(y, y_min, y_min, alpha));
  }

  static auto lccdf(auto y, auto y_min, auto alpha) {
    return from_type_2(y < y_min, 0, ParetoType2::lccdf(y, y_min, y_min, alpha));
  }
};

}  // namespace gemel
