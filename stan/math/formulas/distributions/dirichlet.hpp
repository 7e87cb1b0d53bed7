// The Dirichlet distribution.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/distributions/large_totals.hpp>

namespace gemel {

// One component's part of the log density.
struct DirichletComponent {
  static constexpr auto arguments =
      bundle(Arg{"Probabilities"}, Arg{"Prior sample sizes", positive_finite});

  static auto lpdf(auto theta, auto alpha) {
    const auto log_theta = log(theta);
    const auto inside = theta > 0;
    return terms(
        term<0, 1>(select(inside || alpha != 1, (alpha - 1) * log_theta, 0.0),
                   select(inside, (alpha - 1) / theta, 0.0), select(inside, log_theta, 0.0)),
        term<1>(-lgamma(alpha), -digamma(alpha)));
  }
};

}  // namespace gemel
