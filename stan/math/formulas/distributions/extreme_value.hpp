// The extreme value distributions: Gumbel, Weibull and Frechet.
#pragma once

#include <stan/math/formulas/distributions/location_scale.hpp>

namespace gemel {

struct StandardGumbel {
  static constexpr double log_constant = -0.0;

  static auto lpdf(auto z) {
    const auto t = exp(-z);
    return bundle(select(t == inf, -inf, -z - t), expm1_given(-z, t));
  }

  static auto lcdf(auto z) {
    const auto t = exp(-z);
    return bundle(-t, t);
  }

  static auto lccdf(auto z) {
    return reflected(log_exponential_cdf(exp(-z), [&] { return -z; }));
  }
};

struct Gumbel : LocationScale<StandardGumbel> {
  static constexpr auto arguments =
      bundle(get<0>(cdf_arguments), get<1>(cdf_arguments), Arg{"Scale parameter", positive});
};

// Families in which t = (y / sigma)^(sign alpha) is a standard exponential.
template <int sign>
struct PowerOfExponential {
  static constexpr auto cdf_arguments =
      bundle(Arg{"Random variable", nonnegative}, Arg{"Shape parameter", positive_finite},
             Arg{"Scale parameter", positive_finite});

  // (power - 1) log(y) - power log(sigma), less a summand that propto drops.
  template <Use use>
  static auto log_powers(const auto& log_ratio, const auto& power, const auto& sigma) {
    if constexpr (use.keeps(0, 1) && use.keeps(1, 2)) {
      return (power - 1) * log_ratio - log(sigma);
    } else if constexpr (use.keeps(0)) {
      return (power - 1) * (log_ratio + log(sigma));
    } else {
      return -power * log(sigma);
    }
  }

  template <Use use>
  static auto lpdf(auto y, auto alpha, auto sigma) {
    const auto power = double{sign} * alpha;
    const auto log_ratio = log_of_ratio(y, sigma);
    const auto t = exp(power * log_ratio);
    const auto excess = expm1_given(power * log_ratio, t);
    const auto point = branch(
        y > 0 && y < inf && t < inf,
        [&] {
          return bundle(log_powers<use>(log_ratio, power, sigma) - t, (power - 1 - power * t) / y,
                        1 / alpha - double{sign} * log_ratio * excess, excess * (power / sigma));
        },
        [&] {
          // At 0 the density is finite and positive only for the exponential distribution.
          return select(y == 0 && power == 1,
                        bundle(log_powers<use>(0.0, power, sigma), -1 / sigma, 0.0, -1 / sigma),
                        bundle(select(y == 0 && power < 1, inf, -inf), 0.0, 0.0, 0.0));
        });
    return terms(value_term<1>(log(alpha)), term<0, 1, 2>(point));
  }
};

struct Weibull : PowerOfExponential<1> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", finite}, get<1>(cdf_arguments), get<2>(cdf_arguments));

  static auto lcdf(auto... x) {
    return shape_scale_tail([](auto w) { return reflected(StandardGumbel::lccdf(-w)); }, x...);
  }

  static auto lccdf(auto... x) {
    return shape_scale_tail([](auto w) { return reflected(StandardGumbel::lcdf(-w)); }, x...);
  }
};

struct Frechet : PowerOfExponential<-1> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", positive}, get<1>(cdf_arguments), get<2>(cdf_arguments));

  static auto lcdf(auto... x) {
    return shape_scale_tail([](auto w) { return StandardGumbel::lcdf(w); }, x...);
  }

  static auto lccdf(auto... x) {
    return shape_scale_tail([](auto w) { return StandardGumbel::lccdf(w); }, x...);
  }
};

}  // namespace gemel
