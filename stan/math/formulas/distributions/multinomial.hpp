// The Dirichlet-multinomial distribution.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/functions/beta.hpp>

namespace gemel {

// log(Gamma(alpha + n) / (Gamma(alpha) n!)), as -log(n B(alpha, n)), which does not cancel.
struct LogMultisetCount {
  static constexpr auto arguments =
      bundle(Arg{"Random variable"}, Arg{"Prior sample sizes", positive_finite});

  static auto lpdf(auto n, auto alpha) {
    const auto some = select(n > 0, n, 1.0);
    return terms(
        term<0>(-log(some), no_partial),
        term<0, 1>(select(n > 0, -lbeta(alpha, some), 0.0), no_partial, digamma_step(alpha, n)));
  }
};

}  // namespace gemel
