// The Bessel functions of orders 0 and 1, as a bundle of the two, for x >= 0.
#pragma once

#include <stan/math/formulas/functions/bessel_fits.hpp>
#include <stan/math/formulas/functions/circular.hpp>
#include <stan/math/formulas/series.hpp>

namespace gemel::detail {

// J or I up to x = 8, from the fits for its two orders.
auto regular_bessel_pair(const auto& x, const auto& zeroth, const auto& first) {
  const auto t = x * x * (1. / 32) - 1;
  return bundle(1 + x * x * polynomial(t, zeroth), x * polynomial(t, first));
}

// J where `first_kind` holds, and otherwise Y: DLMF 10.8.1 near 0, and 10.17.3 and 10.17.4 beyond.
// The phase is never formed, since x - pi / 4 would round.
auto cylinder_pair(const auto& first_kind, const auto& x) {
  namespace fits = bessel_fits;
  return branch(
      x <= 8,
      [&] {
        const auto j = regular_bessel_pair(x, fits::j0, fits::j1);
        return branch(
            first_kind, [&] { return j; },
            [&] {
              const auto t = x * x * (1. / 32) - 1;
              const auto log_part = (2 / pi) * log(x);
              return bundle(log_part * get<0>(j) + polynomial(t, fits::y0),
                            log_part * get<1>(j) + x * polynomial(t, fits::y1) - (2 / pi) / x);
            });
      },
      [&] {
        const auto inverse = 1 / x;
        const auto t = 128 * inverse * inverse - 1;
        const auto size = std::numbers::inv_sqrtpi / sqrt(x);
        const auto angle = select(x == inf, 0.0, x);
        const auto sine = size * sin(angle);
        const auto cosine = size * cos(angle);
        const auto along = select(first_kind, sine + cosine, sine - cosine);
        const auto across = select(first_kind, cosine - sine, sine + cosine);
        return bundle(polynomial(t, fits::p0) * along + inverse * polynomial(t, fits::q0) * across,
                      inverse * polynomial(t, fits::q1) * along - polynomial(t, fits::p1) * across);
      });
}

auto bessel_i_pair(const auto& x) {
  namespace fits = bessel_fits;
  return branch(
      x <= 8, [&] { return regular_bessel_pair(x, fits::i0, fits::i1); },
      [&] {
        // exp(x) overflows before I does.
        const auto root = exp(0.5 * x);
        const auto size = select(x == inf, inf, root / sqrt(x));
        const auto t = 16 / x - 1;
        return bundle(size * polynomial(t, fits::far_i0) * root,
                      size * polynomial(t, fits::far_i1) * root);
      });
}

// DLMF 10.31.1 near 0.
auto bessel_k_pair(const auto& x) {
  namespace fits = bessel_fits;
  return branch(
      x <= 2,
      [&] {
        const auto i = regular_bessel_pair(x, fits::i0, fits::i1);
        const auto t = 0.5 * x * x - 1;
        const auto log_x = log(x);
        return bundle(polynomial(t, fits::k0) - log_x * get<0>(i),
                      x * polynomial(t, fits::k1) + log_x * get<1>(i) + 1 / x);
      },
      [&] {
        const auto size = exp(-x) / sqrt(x);
        const auto t = 4 / x - 1;
        return bundle(size * polynomial(t, fits::far_k0), size * polynomial(t, fits::far_k1));
      });
}

}  // namespace gemel::detail
