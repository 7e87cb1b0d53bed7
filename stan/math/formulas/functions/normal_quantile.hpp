// Quantiles of the standard normal distribution.
#pragma once

#include <stan/math/formulas/functions/normal_tail.hpp>

namespace gemel {

namespace detail {

// A rational function of x - origin. tools/fit_normal_quantile.py prints the three below.
struct QuantileFit {
  double origin;
  std::array<double, 8> top;
  std::array<double, 8> bottom;

  auto operator()(const auto& x) const {
    return polynomial(x - origin, top) / polynomial(x - origin, bottom);
  }
};

// Relative error 8e-17 at the nodes.
inline constexpr QuantileFit central_quantile{
    0,
    {3.3871328727963665, 132.97523206854285, 1966.161658734863, 13668.930085093205,
     45611.308544373125, 66634.04977727316, 33013.31398685219, 2468.8615346972183},
    {1.0, 42.26419302986136, 685.436419531109, 5371.488900516772, 21082.21958734166,
     38970.83204371199, 28402.855925325966, 5150.551260768466}};
// Relative error 2e-17 at the nodes.
inline constexpr QuantileFit near_quantile{
    1.6,
    {1.4234371107496837, 4.631687105047634, 5.773601358931342, 3.652365624327916,
     1.2727540956645171, 0.24233608749470514, 0.022781777036110618, 0.0007764145732573783},
    {1.0, 2.054139514592133, 1.6781308736444955, 0.6909280110294787, 0.1484381301164594,
     0.015237527391821524, 0.0005489157192050817, 1.0501864550900462e-09}};
// Relative error 3e-17 at the nodes.
inline constexpr QuantileFit far_quantile{
    5,
    {6.657904643501103, 5.462855654543325, 1.7841219592392936, 0.2963534439893735,
     0.02650245090420758, 0.0012405151474572545, 2.7044579348327295e-05, 2.002420257975376e-07},
    {1.0, 0.5996926346228928, 0.13685487418525374, 0.014860631634168035, 0.0007855869674628996,
     1.841579130509295e-05, 1.4159156961248186e-07, 2.0194894656348726e-15}};

// The point whose upper tail is exp(-depth), for a tail below 0.075.
auto normal_tail_quantile(const auto& depth) {
  const auto s = sqrt(depth);
  // Past the range of a double's probabilities, each round gains three digits.
  const auto by_fixed_point = [&] {
    auto x = sqrt_two * s;
    for (int i = 0; i < 5; ++i) {
      x = sqrt_two * sqrt(depth - half_log_two_pi - log(x + 1 / (x + 2 / (x + 3 / x))));
    }
    return select(depth == inf, inf, x);
  };
  return branch(
      s < 5, [&] { return near_quantile(s); },
      [&] { return branch(s < 27.3, [&] { return far_quantile(s); }, by_fixed_point); });
}

// The quantile of 1/2 + offset. The callable gives the log of the smaller tail.
auto normal_quantile(const auto& offset, auto log_tail) {
  return branch(
      abs(offset) <= 0.425, [&] { return offset * central_quantile(0.180625 - offset * offset); },
      [&] { return select(offset < 0, -1.0, 1.0) * normal_tail_quantile(-log_tail()); });
}

}  // namespace detail

struct NormalQuantile {
  static constexpr auto arguments = bundle(Arg{"Probability variable", probability});
  static constexpr bool out_of_line = true;

  static auto value(auto p) {
    return detail::normal_quantile(p - 0.5, [&] { return log(select(p < 0.5, p, 1 - p)); });
  }
  static auto partials(auto f, auto) { return bundle(sqrt_two_pi * exp(0.5 * f * f)); }
};
inline constexpr Function<NormalQuantile> std_normal_quantile;

// The quantile of exp(log_p).
struct NormalQuantileOfLog {
  static constexpr auto arguments = bundle(Arg{
      "Log probability variable", Rule{"less than or equal to 0", [](auto x) { return x <= 0; }}});
  static constexpr bool out_of_line = true;

  static auto value(auto log_p) {
    constexpr double log_two_error = 2.3190468138462996e-17;
    const auto offset = 0.5 * expm1((log_p + log_two) + log_two_error);
    return detail::normal_quantile(offset, [&] {
      return branch(offset < 0, [&] { return log_p; }, [&] { return log(-expm1(log_p)); });
    });
  }
  static auto partials(auto f, auto) { return bundle(1 / normal_tail(-f).hazard); }
};

struct InvErfc {
  static constexpr auto arguments = bundle(
      Arg{"x", or_nan(Rule{"in the interval [0, 2]", [](auto x) { return x >= 0 && x <= 2; }})});
  static constexpr bool out_of_line = true;

  static auto value(auto x) {
    const auto log_tail = [&] { return log(select(x < 1, x, 2 - x)) - log_two; };
    return detail::normal_quantile(0.5 * (1 - x), log_tail) * (1 / sqrt_two);
  }
  static auto partials(auto f, auto) {
    return bundle((-0.5 / std::numbers::inv_sqrtpi) * exp(f * f));
  }
};

}  // namespace gemel
