// Temme's uniform expansion of the incomplete gamma functions, for a large shape near x = a.
#pragma once

#include <stan/math/formulas/functions/normal_tail.hpp>

#include <array>

namespace gemel::detail {

// With u = x / a - 1, DLMF 8.12.1 defines eta by eta^2 / 2 = u - log(1 + u). These are the Taylor
// coefficients of eta / u in eta.
inline constexpr auto temme_series = [] {
  constexpr int order = 22;
  // Those of u follow from u u' = eta (1 + u).
  std::array<double, order + 2> u{0, 1};
  for (int m = 2; m <= order + 1; ++m) {
    u[m] = u[m - 1];
    for (int j = 2; j < m; ++j) {
      u[m] -= (m + 1 - j) * u[j] * u[m + 1 - j];
    }
    u[m] /= m + 1;
  }
  std::array<double, order + 1> series{1};
  for (int m = 1; m <= order; ++m) {
    for (int j = 1; j <= m; ++j) {
      series[m] -= u[j + 1] * series[m - j];
    }
  }
  return series;
}();

// The truncation error is below 3e-16 here.
auto in_uniform_range(const auto& a, const auto& x) { return a >= 20 && abs(x - a) <= 0.5 * a; }

// eta, by the series for atanh(u / (2 + u)), so that it is smooth through u = 0.
auto temme_eta(const auto& u) {
  static constexpr auto odd_reciprocals = [] {
    std::array<double, 17> series{};
    for (int k = 0; k < static_cast<int>(series.size()); ++k) {
      series[k] = 1.0 / (2 * k + 3);
    }
    return series;
  }();
  const auto inverse = 1 / (2 + u);
  const auto s = u * inverse;
  return u * sqrt(2 * inverse * (1 - 2 * s * inverse * polynomial(s * s, odd_reciprocals)));
}

// The log of P for u < 0 and of Q otherwise, and its derivative with respect to log(x).
//
// Q is an integral of exp(-a eta^2 / 2) eta / u. Writing eta / u = c + eta B - B' / a splits it
// into the erfc and the remainder of DLMF 8.12.4, and gives a recurrence for B's coefficients.
auto log_gamma_tail_uniform(const auto& a, const auto& u) {
  using L = Common<decltype(a), decltype(u)>;
  const L eta = widen<L>(temme_eta(u));
  const L inverse = 1 / a;
  L sum = 0.0;
  L last = 0.0;
  L before_last = 0.0;
  for (int m = static_cast<int>(temme_series.size()) - 1; m > 0; --m) {
    const L coefficient = temme_series[m] + (m + 1.0) * inverse * before_last;
    sum = sum * eta + coefficient;
    before_last = last;
    last = coefficient;
  }
  const auto side = select(u < 0, -1.0, 1.0);
  const L root = sqrt(a);
  const L z = side * eta * root;
  const L scale = side / (root * (1 + inverse * before_last));
  const L over_density = 1 / normal_tail(z).hazard + scale * sum;
  return bundle(log(over_density) - 0.5 * z * z - half_log_two_pi, -a * scale / over_density);
}

}  // namespace gemel::detail
