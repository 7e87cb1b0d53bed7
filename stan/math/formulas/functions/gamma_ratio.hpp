// Differences of lgamma and of digamma, which keep their relative accuracy where the terms cancel.
#pragma once

#include <stan/math/formulas/functions/gamma.hpp>
#include <stan/math/formulas/functions/log_exp.hpp>
#include <stan/math/formulas/functions/power.hpp>

namespace gemel {

namespace detail {

// P(v), and (P(v) - P(u)) / (v - u), for the polynomial with these coefficients.
template <class L, std::size_t N>
auto polynomial_and_chord(const L& u, const L& v, const std::array<double, N>& c) {
  L value = widen<L>(c[N - 1]);
  L chord = widen<L>(0.0);
  for (std::size_t k = N - 1; k-- > 0;) {
    chord = chord * u + value;
    value = value * v + c[k];
  }
  return bundle(value, chord);
}

// A recurrence carries a small x up to here, where the asymptotic series hold.
auto stirling_start(const auto& x) {
  return select(x < stirling_threshold, x + stirling_threshold, x);
}

// digamma(x + h) - digamma(x), less log(1 + h / stirling_start(x)): DLMF 5.5.2 and 5.11.2.
struct DigammaRest {
  template <class L>
  static L run(const L& x, const L& h) {
    const L z = stirling_start(x);
    const L u = 1 / z;
    const L v = 1 / (z + h);
    const L passed = branch(
        x < stirling_threshold,
        [&] {
          // The terms h / ((x + k) (x + k + h)) share one division. Scaling by v bounds them.
          const L share = h * v;
          L top = widen<L>(0.0);
          L bottom = widen<L>(1.0);
          for (int k = 1; k < stirling_threshold; ++k) {
            const L factor = (x + k) * ((x + k) * v + share);
            top = top * factor + bottom;
            bottom = bottom * factor;
          }
          return h / (x + h) * (1 / x) + share * top / bottom;
        },
        [] { return 0.0; });
    const auto series = polynomial_and_chord<L>(u * u, v * v, asymptotic_series<0>);
    return passed + h * v * u * (0.5 + (u + v) * (get<0>(series) + u * u * get<1>(series)));
  }
};

}  // namespace detail

// digamma(x + h) - digamma(x) - log(1 + h / x), for x > 0 and h >= 0.
auto digamma_gap(const auto& x, const auto& h) {
  return call_out_of_line<detail::DigammaRest>(x, h) -
         branch(
             x < stirling_threshold,
             [&] { return log1p(stirling_threshold / x * (h / (x + stirling_threshold + h))); },
             [] { return 0.0; });
}

// digamma(x + h) - digamma(x), for x > 0 and h >= 0.
auto digamma_step(const auto& x, const auto& h) {
  return call_out_of_line<detail::DigammaRest>(x, h) + log1p(h / detail::stirling_start(x));
}

// lgamma(x + h) - lgamma(x), for h >= 0. The partials need x > 0.
struct LgammaStep {
  static constexpr bool out_of_line = true;

  // DLMF 5.5.1 and 5.11.1.
  template <class L>
  static L by_stirling(const L& x, const L& h) {
    const L passed = branch(
        x < stirling_threshold,
        [&] {
          L excess = h / x;  // over `product`, of the same product at x + h
          L product = 1.0;
          for (int k = 1; k < stirling_threshold; ++k) {
            excess = excess * (x + k + h) + product * h;
            product = product * (x + k);
          }
          return log1p(excess / product);
        },
        [] { return 0.0; });
    const L z = detail::stirling_start(x);
    const L u = 1 / z;
    const L v = 1 / (z + h);
    const auto series =
        detail::polynomial_and_chord<L>(u * u, v * v, detail::asymptotic_series<-1>);
    const L remainder = h * v * u * (get<0>(series) + u * (u + v) * get<1>(series));
    return select(z + h == inf, inf,
                  (z - 0.5) * log1p(h * u) + h * (log(z + h) - 1) - remainder - passed);
  }

  static auto value(auto x, auto h) {
    const auto step = branch(
        x < stirling_threshold && 64 * h > x, [&] { return lgamma(x + h) - lgamma(x); },
        [&] { return by_stirling(x, h); });
    return select(h == 0 && x <= inf, 0.0, step);
  }

  static auto partials(auto, auto x, auto h) { return bundle(digamma_step(x, h), digamma(x + h)); }
};
inline constexpr Function<LgammaStep> lgamma_step;

// lgamma(x + p) + lgamma(x + q) - lgamma(x) - lgamma(x + p + q), for x > 0 and p, q >= 0.
// This is log(B(x + p, q) / B(x, q)): the log of a beta variate's moment of order p.
struct LogBetaMoment {
  static constexpr bool out_of_line = true;

  // Two close steps would cancel. Their difference is an integral of digamma_step, which two Gauss
  // points give to within 2e-12.
  static auto value(auto x, auto p, auto q) {
    const auto low = select(p < q, p, q);
    const auto high = select(p < q, q, p);
    return branch(
        256 * high < x,
        [&] {
          constexpr double node = 0.5 - 0.5 * std::numbers::inv_sqrt3;
          return -0.5 * high *
                 (digamma_step(x + node * high, low) + digamma_step(x + (1 - node) * high, low));
        },
        [&] { return lgamma_step(x, low) - lgamma_step(x + high, low); });
  }

  static auto partial_for_x(const auto& x, const auto& p, const auto& q) {
    const auto low = select(p < q, p, q);
    const auto high = select(p < q, q, p);
    return branch(
        high < 1e-6 * x && high < 1e-6,
        [&] { return -p * q * Function<Polygamma<2>>{}(x + 0.5 * (p + q)); },
        [&] {
          return digamma_gap(x, low) - digamma_gap(x + high, low) +
                 log1p_quotient(low * (high / (x + p + q)), x);
        });
  }

  static auto partials(auto, auto x, auto p, auto q) {
    return bundle(partial_for_x(x, p, q), -digamma_step(x + p, q), -digamma_step(x + q, p));
  }
};
inline constexpr Function<LogBetaMoment> log_beta_moment;

}  // namespace gemel
