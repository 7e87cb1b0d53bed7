// The Poisson distribution, by rate and by log rate.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/incomplete_gamma.hpp>

namespace gemel {

// The terms of the log mass. `slope` is its partial for the parameter, whichever that is.
template <Use use>
auto poisson_terms(const auto& n, const auto& rate, const auto& log_rate, const auto& slope) {
  const auto possible = rate < inf && (log_rate > -inf || n == 0);
  const auto joint = [&](const auto& value) {
    return term<0, 1>(select(possible, value, -inf), no_partial, select(possible, slope, 0.0));
  };
  const auto log_factor = select(n == 0, 0.0, log_rate);
  if constexpr (use.propto) {
    return terms(joint(n * log_factor - rate));
  } else {
    return terms(term<0>(log_poisson_normaliser(n), no_partial),
                 joint(get<0>(log_gamma_kernel(n, rate, log_factor))));
  }
}

struct Poisson : FromLogTail<Poisson> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", nonnegative}, Arg{"Rate parameter", nonnegative});

  template <Use use>
  static auto lpdf(auto n, auto lambda) {
    return poisson_terms<use>(n, lambda, log(lambda), n / select(n == 0, 1.0, lambda) - 1);
  }

  static constexpr auto cdf_arguments = bundle(Arg<>{"Random variable"}, get<1>(arguments));

  // The cdf is Q(n + 1, lambda), DLMF 8.4.10.
  template <Use>
  static auto log_tail(Tail tail, auto n, auto lambda) {
    const bool lower = tail == Tail::lower;
    const auto found =
        log_gamma_tail<false>(opposite(tail), select(n < 0, 1.0, n + 1), lambda, log(lambda));
    // At 0 the log cdf is -lambda, and the general slope would cancel in its derivative.
    const auto slope = select(n == 0 && lambda < inf && lower, -1.0, found.d_log_x_over(lambda));
    return clip_count_tail(tail, n < 0, false, bundle(found.log_tail, no_partial, slope));
  }
};

struct PoissonLog {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", nonnegative}, Arg{"Log rate parameter", not_nan});

  template <Use use>
  static auto lpdf(auto n, auto alpha) {
    const auto rate = exp(alpha);
    return poisson_terms<use>(n, rate, alpha, n - rate);
  }
};

}  // namespace gemel
