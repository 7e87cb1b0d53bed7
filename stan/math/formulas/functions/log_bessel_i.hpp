// The log of the modified Bessel function of the first kind, I_v(z).
#pragma once

#include <stan/math/formulas/functions/gamma.hpp>
#include <stan/math/formulas/gauss_legendre.hpp>

#include <array>

namespace gemel {
namespace detail {

// From hypot(v, z) = debye_radius up, the first term left out is below 2e-15.
inline constexpr double debye_radius = 40;
inline constexpr int debye_order = 10;

// Row k has the coefficients of U_k(p) / p^k in p^2, by the recurrence of DLMF 10.41.9.
inline constexpr auto debye_polynomials = [] {
  std::array<std::array<double, debye_order + 1>, debye_order + 1> rows{};
  rows[0][0] = 1;
  for (int k = 0; k < debye_order; ++k) {
    for (int j = 0; j <= k; ++j) {
      const double n = k + 2 * j;
      rows[k + 1][j] += rows[k][j] * (n / 2 + 1 / (8 * (n + 1)));
      rows[k + 1][j + 1] -= rows[k][j] * (n / 2 + 5 / (8 * (n + 3)));
    }
  }
  return rows;
}();

// log(I_v(z)) - z and its partials, by DLMF 10.41.3. Written in t = 1 / hypot(v, z), the expansion
// holds down to v = 0. With a `sign` of -1 it is that of log(K_v(z) / pi) + z, DLMF 10.41.4.
template <int sign = 1, class L>
Bundle<L, L, L> log_scaled_bessel_debye(const L& v, const L& z) {
  const L larger = select(z < v, v, z);
  const L radius = larger * sqrt(square(v / larger) + square(z / larger));
  const L t = 1 / radius;
  const L p = v * t;
  const L q = z * t;
  // The sum, and its derivatives for log(t) and for p^2.
  L sum = 0.0;
  L d_log_t = 0.0;
  L d_square = 0.0;
  for (int k = debye_order; k > 0; --k) {
    L value = debye_polynomials[k][k];
    L slope = 0.0;
    for (int j = k - 1; j >= 0; --j) {
      slope = slope * (p * p) + value;
      value = value * (p * p) + debye_polynomials[k][j];
    }
    sum = (sum + value) * (sign * t);
    d_log_t = (d_log_t + static_cast<double>(k) * value) * (sign * t);
    d_square = (d_square + slope) * (sign * t);
  }
  const L by_radius = 0.5 + d_log_t / (1 + sum);
  const L by_square = 2 * d_square / (1 + sum);
  const L surplus = v * p / (1 + q);  // radius - z
  const L angle = branch(
      z < v, [&] { return log(v) + log1p(1 / p) - log(z); },
      [&] { return log1p((v + surplus) / z); });  // asinh(v / z)
  return bundle(sign * (surplus - v * angle) - half_log_two_pi - 0.5 * log(radius) + log1p(sum),
                p * t * (by_square * q * q - by_radius) - sign * angle,
                sign * surplus / z - q * t * (by_square * p * p + by_radius));
}

// With t_k = w^k / ((k + 1)! (v + 2)_k), the sums of t_k and of (k + 1) t_k. For w = z^2 / 4 they
// give I_v(z) (DLMF 10.25.2), and for -w they give J_v(z) (DLMF 10.2.2).
auto bessel_power_sums(const auto& v, const auto& w) {
  const auto state = iterate<Common<decltype(v), decltype(w)>>(
      bundle(1.0, 1.0, 1.0), [](auto term, auto sum, auto) { return still_matters(term, sum); },
      [&](auto n, auto term, auto sum, auto weighted) {
        const auto next = term * (w / ((n + 1) * (v + (n + 1))));
        return bundle(next, sum + next, weighted + (n + 1) * next);
      },
      200);
  return bundle(get<1>(state), get<2>(state));
}

// log(I_v(z)) and its partial for z. Taking Gamma(v + 2) out of the sum keeps it right down to
// v = -1.
auto log_bessel_i_series(const auto& v, const auto& z) {
  const auto quarter_square = 0.25 * z * z;
  const auto sums = bessel_power_sums(v, quarter_square);
  const auto rest = quarter_square * get<0>(sums);
  const auto total = (v + 1) + rest;
  const auto log_half = log(z) - log_two;
  const auto log_sum = branch(
      abs(v) < 0.5, [&] { return log1p(v + rest) - lgamma_near_two(v); },
      [&] { return log(total) - lgamma(v + 2); });
  // At v = -1 the first term is gone, and the second may underflow.
  const auto only_second = v == -1 && z < 1e-100;
  return select(only_second, bundle(log_half, 1 / z),
                bundle(select(v == 0 && z == 0, 0.0, v * log_half) + log_sum,
                       v / select(v == 0 && z == 0, 1.0, z) + 0.5 * z * get<1>(sums) / total));
}

// The derivative of exp(-z) I_v(z) for v, from DLMF 10.32.4. Near v = 0 it falls to exp(-2 z),
// which the other methods would lose.
template <class L>
L scaled_bessel_i_order_slope(const L& v, const L& z) {
  const auto reach = 1 / sqrt(primal(z));
  const auto arc = select(13 * reach < pi, 13 * reach, pi);
  const L cosine = cos(pi * v);
  const L sine = sin(pi * v) / pi;
  const auto areas = integrate_unit_interval<L>(most_panels, [&](const auto& s) {
    const auto theta = arc * s;
    const auto t = 9 * reach * s;
    const auto rise = expm1(t);
    return bundle(theta * sin(v * theta) * exp(-2 * square(sin(0.5 * theta)) * z),
                  (cosine - t * sine) * exp(-0.5 * rise * rise / (1 + rise) * z - t * v));
  });
  return -arc / pi * get<0>(areas) - 9 * reach * exp(-2 * z) * get<1>(areas);
}

template <bool order_partial>
struct LogBesselIBody {
  template <class L>
  static Bundle<L, L, L> run(const L& order, const L& point) {
    // The value, its partials, and the value less z.
    const auto found = branch(
        order * order + point * point < debye_radius * debye_radius,
        [](const L& v, const L& z) {
          const auto series = log_bessel_i_series(seed<order_partial>(v), z);
          const auto value = unseed<order_partial>(get<0>(series));
          return bundle(get<0>(value), get<1>(value), get<0>(unseed<order_partial>(get<1>(series))),
                        get<0>(value) - z);
        },
        [](const L& v, const L& z) {
          const auto scaled = log_scaled_bessel_debye(v, z);
          return bundle(get<0>(scaled) + z, get<1>(scaled), get<2>(scaled) + 1, get<0>(scaled));
        },
        order, point);
    L d_order = get<1>(found);
    if constexpr (order_partial) {
      d_order = branch(
          abs(order) < 1e-3 && point > 4,
          [&] { return scaled_bessel_i_order_slope(order, point) * exp(-get<3>(found)); },
          [&] { return d_order; });
    }
    const auto vanishes = get<0>(found) == -inf;
    return select(vanishes || (point == inf && order < inf),
                  bundle(select(vanishes, -inf, inf), 0.0, select(vanishes, 0.0, 1.0)),
                  bundle(get<0>(found), d_order, get<2>(found)));
  }
};

struct LogScaledBesselI0Body {
  template <class L>
  static Bundle<L, L> run(const L& point) {
    return branch(
        point < debye_radius,
        [](const L& z) {
          const auto series = log_bessel_i_series(0.0, z);
          return bundle(get<0>(series) - z, get<1>(series) - 1);
        },
        [](const L& z) {
          const auto scaled = log_scaled_bessel_debye(widen<L>(0.0), z);
          return bundle(get<0>(scaled), get<2>(scaled));
        },
        point);
  }
};

}  // namespace detail

struct LogBesselI {
  static constexpr auto arguments = bundle(
      Arg{"Order", Rule{"finite and at least -1", [](auto v) { return v >= -1 && v < inf; }}},
      Arg{"Argument", nonnegative});

  template <Use use>
  static auto joint(auto v, auto z) {
    return call_out_of_line<detail::LogBesselIBody<use.wants(0)>>(v, z);
  }
};

// log(I_0(z)) - z, and its derivative.
auto log_scaled_bessel_i0(const auto& z) {
  return call_out_of_line<detail::LogScaledBesselI0Body>(z);
}

}  // namespace gemel
