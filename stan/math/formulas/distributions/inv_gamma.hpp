// The inverse gamma distribution.
#pragma once

#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/incomplete_gamma.hpp>
#include <stan/math/formulas/within_support.hpp>

namespace gemel {

struct InvGamma : FromLogTail<InvGamma> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", not_nan}, Arg{"Shape parameter", positive_finite},
             Arg{"Scale parameter", positive_finite});
  static constexpr auto cdf_arguments =
      bundle(Arg{"Random variable", nonnegative}, get<1>(arguments), get<2>(arguments));

  template <Use use>
  static auto interior(auto y, auto alpha, auto beta) {
    const auto log_y = log(y);
    const auto log_beta = log(beta);
    const auto inverse = 1 / y;
    const auto x = beta * inverse;
    if constexpr (use.keeps(1) && use.keeps(0, 2)) {
      const auto kernel = log_gamma_kernel(alpha, x, log_beta - log_y);
      return terms(term<1>(log_gamma_normaliser(alpha)),
                   term<0, 1, 2>(get<0>(kernel) - log_y, (x - alpha - 1) * inverse, get<1>(kernel),
                                 alpha / beta - inverse));
    } else {
      return terms(term<1>(-lgamma(alpha), -digamma(alpha)),
                   term<1, 2>(alpha * log_beta, log_beta, alpha / beta),
                   term<0, 1>(-(alpha + 1) * log_y, -(alpha + 1) * inverse, -log_y),
                   term<0, 2>(-x, x * inverse, -inverse));
    }
  }

  template <Use use>
  static auto lpdf(auto y, auto alpha, auto beta) {
    const auto inside = y > 0 && y < inf;
    return within_support<0, 1, 2>(inside, interior<use>(select(inside, y, 1.0), alpha, beta),
                                   -inf);
  }

  template <Use use>
  static auto log_tail(Tail tail, auto y, auto alpha, auto beta) {
    const auto found = log_gamma_tail<use.wants(1)>(
        opposite(tail), alpha, select(y == 0, inf, beta / y), log(beta) - log(y));
    return bundle(found.log_tail, -found.d_log_x_over(y), found.d_shape, found.d_log_x_over(beta));
  }
};

}  // namespace gemel
