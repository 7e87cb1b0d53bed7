// The lognormal distribution.
#pragma once

#include <stan/math/formulas/distributions/normal.hpp>

namespace gemel {

struct Lognormal {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", nonnegative}, Arg{"Location parameter", finite},
             Arg{"Scale parameter", positive_finite});

  // Stan keeps this density's constant under propto.
  static auto lpdf(auto y, auto mu, auto sigma) {
    const auto log_y = log(y);
    const auto inv_sigma = 1 / sigma;
    const auto z = (log_y - mu) * inv_sigma;
    const auto d_mu = z * inv_sigma;
    return terms(
        value_term<0>(select(y > 0, -log_y, 0.0)), value_term<2>(-log(sigma)),
        term<0, 1, 2>(flat_if_impossible(
            bundle(-0.5 * z * z - half_log_two_pi, -(1 + d_mu) / y, d_mu, d_mu * z - inv_sigma))));
  }

  static auto from_log(const auto& y, const auto& point) {
    return bundle(get<0>(point), select(y == 0, 0.0, get<1>(point) / y), get<2>(point),
                  get<3>(point));
  }

  static auto lcdf(auto y, auto mu, auto sigma) {
    return from_log(y, Normal::lcdf(log(y), mu, sigma));
  }

  static auto lccdf(auto y, auto mu, auto sigma) {
    return from_log(y, Normal::lccdf(log(y), mu, sigma));
  }
};

}  // namespace gemel
