// The double exponential distribution, symmetric or skewed.
#pragma once

#include <stan/math/formulas/distributions/location_scale.hpp>

namespace gemel {

struct StandardDoubleExponential {
  static constexpr double log_constant = -log_two;

  static auto lpdf(auto z) { return bundle(-abs(z), select(z < 0, 1.0, select(z > 0, -1.0, 0.0))); }

  static auto lcdf(auto z) {
    return branch(
        z < 0, [&] { return bundle(z - log_two, 1.0); },
        [&] {
          const auto above = 0.5 * decay(z);  // in range for the other elements of a pack too
          return bundle(log1p_unit(-above), above / (1 - above));
        });
  }

  static auto lccdf(auto z) { return reflected(lcdf(-z)); }
};

struct DoubleExponential : LocationScale<StandardDoubleExponential> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", finite}, get<1>(cdf_arguments), get<2>(cdf_arguments));
};

struct SkewDoubleExponential {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan}, Arg{"Location parameter", finite},
             Arg{"Scale parameter", positive_finite}, Arg{"Skewness parameter", probability});

  // The slope of the log density, and of the log of the tail that leads away from mu.
  static auto rate(const auto& z, const auto& tau) { return 2 * select(z < 0, 1 - tau, -tau); }

  static auto lpdf(auto y, auto mu, auto sigma, auto tau) {
    const auto inv_sigma = 1 / sigma;
    const auto z = (y - mu) * inv_sigma;
    const auto d_y = rate(z, tau) * inv_sigma;
    const auto point = bundle(select(abs(z) == inf, -inf, rate(z, tau) * z), d_y, -d_y,
                              -d_y * z - inv_sigma, (1 - 2 * tau) / (tau * (1 - tau)) - 2 * z);
    return terms(term<>(log_two), value_term<2>(-log(sigma)), value_term<3>(log(tau * (1 - tau))),
                 term<0, 1, 2, 3>(flat_where(abs(z) == inf || tau == 0 || tau == 1, point)));
  }

  // `side` is -1 for the lower tail and 1 for the upper.
  static auto log_tail(double side, auto y, auto mu, auto sigma, auto tau) {
    const auto z = (y - mu) * (1 / sigma);
    const auto own_side = select(z < 0, -1.0, 1.0);
    const auto mass = select(z < 0, tau, 1 - tau);
    const auto slope = rate(z, tau);
    const auto fall = select(abs(z) == inf, -inf, slope * z);
    const auto log_outer = select(z < 0, log(tau), log1m(tau)) + fall;
    const auto point = branch(
        side * own_side > 0, [&] { return bundle(log_outer, slope, -own_side / mass - 2 * z); },
        [&] {
          const auto log_inner = log1m_exp(log_outer);
          const auto scale = exp(fall - log_inner);
          return bundle(log_inner, -scale * mass * slope, scale * (own_side + 2 * z * mass));
        });
    const auto d_y = get<1>(point) * (1 / sigma);
    return flat_where(abs(z) == inf || get<0>(point) == -inf,
                      bundle(get<0>(point), d_y, -d_y, -d_y * z, get<2>(point)));
  }

  static auto lcdf(auto... x) { return log_tail(-1, x...); }
  static auto lccdf(auto... x) { return log_tail(1, x...); }
};

}  // namespace gemel
