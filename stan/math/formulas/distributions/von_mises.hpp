// The von Mises distribution.
#pragma once

#include <stan/math/formulas/distributions/log_tail.hpp>
#include <stan/math/formulas/functions/log_bessel_i.hpp>
#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {
namespace detail {

// 1 - cos(t).
auto versine(const auto& t) { return 2 * square(sin(0.5 * t)); }

// The integrals of w = exp(kappa (cos(t) - cos(start))) and of w versine(t), from `start` over
// `width`, all within [0, pi]. They stop where w has fallen to exp(-40).
template <class L>
Bundle<L, L> von_mises_slope_integrals(const L& start, const L& width, const L& kappa) {
  const auto fall = 20 / primal(kappa);
  const auto sine = sin(0.5 * primal(start));
  const auto cosine = cos(0.5 * primal(start));
  const auto half_chord =
      fall / (sqrt(sine * sine + fall) * cosine + sqrt(cosine * cosine - fall) * sine);
  // At least 2 asin(half_chord), and NaN if w never falls so far.
  const auto reach = half_chord * (2 + (pi - 2) * half_chord * half_chord);
  const L length = select(kappa > 0 && reach < width, reach, width);
  // Enough for 1e-13, by a fit: w varies over 1, over 1 / sqrt(kappa) or over 1 / kappa.
  const auto needed = 0.8 * primal(length) * sqrt(2 + primal(kappa) * (1 + primal(kappa) / 24));
  const auto panels = select(needed < most_panels, floor(abs(needed)) + 1, most_panels);
  const auto areas = integrate_unit_interval<L>(panels, [&](const auto& s) {
    const L half = 0.5 * s * length;
    const L drop = 2 * sin(start + half) * sin(half);
    const L w = exp(-kappa * drop);
    return bundle(w, w * drop);
  });
  return bundle(length * get<0>(areas), length * (get<1>(areas) + versine(start) * get<0>(areas)));
}

// The log of the integral of exp(-kappa versine(t - mu)) from y to pi, and its partials.
struct VonMisesArc {
  template <class L>
  static Bundle<L, L, L, L> run(const L& y, const L& mu, const L& kappa) {
    constexpr double pi_rounding = 1.2246467991473532e-16;
    const L length = (pi - y) + pi_rounding;
    const L turned = (y - mu) - 2 * pi * floor(primal(y - mu) / (2 * pi) + 0.5);
    const L from = select(abs(turned) > pi + 1e-6, pi, turned);  // a huge mu has lost its angle
    // The density at t over that at `peak`. The product is exactly 0 where they are the same.
    const auto relative = [&](const L& t, const L& peak) {
      return exp(-2 * kappa * sin(0.5 * (t + peak)) * sin(0.5 * (t - peak)));
    };
    // Each step takes a stretch on which the density is monotone, and scales by the peak so far.
    const auto state = iterate<L>(
        bundle(from, length, select(from < 0, -from, from), 0.0, 0.0),
        [](auto, auto left, auto...) { return left > 0; },
        [&](auto, L at, L left, L peak, L mass, L moment) {
          const auto rising = at < 0;
          const L room = select(rising, -at, pi - at);
          // A sliver is flat enough to take whole, and its parts' derivatives would cancel.
          const auto last = left <= room || (left < 0.1 && kappa * left * left < 1);
          const L width = select(last, left, room);
          const L nearest = select(rising, room - width, at);
          const auto areas = von_mises_slope_integrals(nearest, width, kappa);
          const L top = select(nearest < peak, nearest, peak);
          const L before = relative(peak, top);
          const L now = relative(nearest, top);
          return bundle(select(last, at + width, select(rising, 0.0, -pi)), left - width, top,
                        mass * before + get<0>(areas) * now, moment * before + get<1>(areas) * now);
        },
        5);
    const L peak = get<2>(state);
    const L mass = get<3>(state);
    const L at_y = relative(from, peak) / mass;
    const L at_pi = relative(get<0>(state), peak) / mass;
    const L log_ratio = 2 * kappa * sin(from + 0.5 * length) * sin(0.5 * length);
    const L difference = select(abs(log_ratio) < 1, at_pi * expm1(log_ratio), at_y - at_pi);
    return bundle(log(mass) - kappa * versine(peak), -at_y, difference, -get<4>(state) / mass);
  }
};

}  // namespace detail

struct VonMises : FromLogTail<VonMises> {
  static constexpr auto arguments =
      bundle(Arg{"Random variable", finite}, Arg{"Location parameter", finite},
             Arg{"Scale parameter", nonnegative_finite});
  static constexpr auto cdf_arguments =
      bundle(Arg{"Random variable",
                 Rule{"in the interval [-pi, pi]", [](auto y) { return y >= -pi && y <= pi; }}},
             get<1>(arguments), get<2>(arguments));

  template <Use use>
  static auto lpdf(auto y, auto mu, auto kappa) {
    const auto pull = kappa * sin(y - mu);
    if constexpr (use.keeps(2)) {
      // kappa moves from one term to the other, so that they do not cancel when it is large.
      const auto scaled = log_scaled_bessel_i0(kappa);
      const auto distance = detail::versine(y - mu);
      return terms(term<>(-2 * half_log_two_pi), term<2>(-get<0>(scaled), -get<1>(scaled)),
                   term<0, 1, 2>(-kappa * distance, -pull, pull, -distance));
    } else {
      return terms(term<0, 1, 2>(kappa * cos(y - mu), -pull, pull, no_partial));
    }
  }

  // The support is [-pi, pi] whatever mu is. A lower tail is the mirror image of an upper one.
  template <Use>
  static auto log_tail(Tail tail, auto y, auto mu, auto kappa) {
    const auto scaled = log_scaled_bessel_i0(kappa);
    const auto arc = [&](double side) {
      const auto found = call_out_of_line<detail::VonMisesArc>(side * y, side * mu, kappa);
      return bundle(get<0>(found) - 2 * half_log_two_pi - get<0>(scaled), side * get<1>(found),
                    side * get<2>(found), get<3>(found) - get<1>(scaled));
    };
    const double side = -tail_sign(tail);
    const auto own = arc(side);
    return branch(
        get<0>(own) < -0.1,
        [&] { return select(side * y == pi, bundle(-inf, 0.0, 0.0, 0.0), own); },
        [&] {
          const auto other = arc(-side);
          const auto value = select(side * y == -pi, 0.0, log1m_exp(get<0>(other)));
          const auto odds = -exp(get<0>(other) - value);
          const auto density =
              exp(-kappa * detail::versine(y - mu) - 2 * half_log_two_pi - get<0>(scaled) - value);
          return bundle(value, -side * density, odds * get<2>(other), odds * get<3>(other));
        });
  }
};

}  // namespace gemel
