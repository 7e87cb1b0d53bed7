// The gamma distribution.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/incomplete_gamma.hpp>

namespace gemel {

struct Gamma : FromLogTail<Gamma> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", positive_finite}, Arg{"Shape parameter", positive_finite},
             Arg{"Inverse scale parameter", positive_finite});
  static constexpr auto cdf_arguments =
      bundle(Arg{"Random variable", nonnegative}, get<1>(arguments), get<2>(arguments));

  template <Use use>
  static auto lpdf(auto y, auto alpha, auto beta) {
    const auto log_y = log(y);
    const auto log_beta = log(beta);
    if constexpr (use.keeps(1) && use.keeps(0, 2)) {
      // Nothing is dropped, so the terms that cancel for a large shape can be taken together.
      const auto kernel = log_gamma_kernel(alpha, beta * y, log_y + log_beta);
      return terms(term<1>(log_gamma_normaliser(alpha)),
                   term<0, 1, 2>(get<0>(kernel) - log_y, (alpha - 1) / y - beta, get<1>(kernel),
                                 alpha / beta - y));
    } else {
      return terms(term<1>(-lgamma(alpha), -digamma(alpha)),
                   term<1, 2>(alpha * log_beta, log_beta, alpha / beta),
                   term<0, 1>((alpha - 1) * log_y, (alpha - 1) / y, log_y),
                   term<0, 2>(-beta * y, -beta, -y));
    }
  }

  template <Use use>
  static auto log_tail(Tail tail, auto y, auto alpha, auto beta) {
    const auto found = log_gamma_tail<use.wants(1)>(tail, alpha, beta * y, log(y) + log(beta));
    const auto upper_at_zero = y == 0 && found.log_tail == 0;
    return bundle(
        found.log_tail,
        select(upper_at_zero, -beta * gamma_density_at_zero(alpha), found.d_log_x_over(y)),
        found.d_shape, found.d_log_x_over(beta));
  }
};

}  // namespace gemel
