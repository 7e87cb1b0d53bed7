// The pieces of x^a exp(-x) / Gamma(a), which the gamma and Poisson families share.
//
// For large a the logs of its three factors cancel near x = a. From `large_shape` up, a log(a) - a
// therefore moves from the kernel to the normaliser, where Stirling's formula removes it. The
// normalisers depend on a alone, so a density with a scalar shape computes one once a call.
#pragma once

#include <stan/math/formulas/functions/gamma.hpp>
#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {

// Below this, the plain sum loses less than 1e-12.
inline constexpr double large_shape = 100;

// a log(x) - x, and its partial for a. The partial for log(x) is a - x.
auto log_gamma_kernel(const auto& a, const auto& x, const auto& log_x) {
  return branch(
      a < large_shape, [&] { return bundle(a * log_x - x, log_x); },
      [&] {
        const auto excess = (x - a) / a;
        return branch(
            abs(excess) < 0.25,
            [&] {
              const auto curvature = log1pmx(excess);
              return bundle(a * curvature, curvature + excess);
            },
            [&] {
              const auto log_ratio = log_x - log(a);
              return bundle(a * log_ratio + (a - x), log_ratio);
            });
      });
}

// -lgamma(a) and its derivative, to go with the kernel.
auto log_gamma_normaliser(const auto& a) {
  return branch(
      a < large_shape, [&] { return bundle(-lgamma(a), -digamma(a)); },
      [&] {
        const auto shape = seed(a);
        return unseed(0.5 * log(shape) - half_log_two_pi - stirling_remainder(shape));
      });
}

// -lgamma(a + 1), to go with the kernel.
auto log_poisson_normaliser(const auto& a) {
  return branch(
      a < large_shape, [&] { return -lgamma(a + 1); },
      [&] { return -0.5 * log(a) - half_log_two_pi - stirling_remainder(a); });
}

// log(x^a exp(-x) / Gamma(a + 1)).
auto log_poisson_weight(const auto& a, const auto& x, const auto& log_x) {
  return get<0>(log_gamma_kernel(a, x, log_x)) + log_poisson_normaliser(a);
}

}  // namespace gemel
