// The multivariate Student t distribution.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/functions/gamma_ratio.hpp>

namespace gemel {

// The log density of one observation with a unit scale matrix, from its squared length.
struct StudentTByDistance {
  static constexpr auto arguments = bundle(
      Arg{"Squared distance"}, Arg{"Degrees of freedom parameter", positive_finite}, Arg{"Size"});

  static auto lpdf(auto square, auto nu, auto size) {
    const auto power = 0.5 * (nu + size);
    const auto log_base = log1p_quotient(square, nu);
    const auto slope = -power / (nu + square);
    return terms(term<0, 1, 2>(-power * log_base, slope,
                               select(square < inf, -0.5 * log_base - slope * (square / nu), 0.0),
                               no_partial),
                 term<1, 2>(lgamma_step(0.5 * nu, 0.5 * size) - 0.5 * size * log(nu),
                            0.5 * (digamma_step(0.5 * nu, 0.5 * size) - size / nu), no_partial),
                 term<2>(-0.5 * log_pi * size, no_partial));
  }
};

}  // namespace gemel
