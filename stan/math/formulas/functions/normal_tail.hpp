// The error function and the tails of the standard normal distribution.
#pragma once

#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {

inline constexpr double sqrt_two_pi = 2.506628274631000502415765;

struct Erf {
  static auto value(auto x) {
    using host::erf;
    return erf(x);
  }
  static auto partials(auto, auto x) { return bundle(2 * std::numbers::inv_sqrtpi * exp(-x * x)); }
};
inline constexpr Function<Erf> erf;

struct Erfc {
  static auto value(auto x) {
    using host::erfc;
    return erfc(x);
  }
  static auto partials(auto, auto x) { return bundle(-2 * std::numbers::inv_sqrtpi * exp(-x * x)); }
};
inline constexpr Function<Erfc> erfc;

auto std_normal_density(const auto& x) { return exp(-0.5 * x * x) * (1 / sqrt_two_pi); }

struct NormalCdf {
  static constexpr auto arguments = bundle(Arg{"x", not_nan});

  static auto value(auto x) { return 0.5 * erfc(x * (-1 / sqrt_two)); }
  static auto partials(auto, auto x) { return bundle(std_normal_density(x)); }
};
inline constexpr Function<NormalCdf> std_normal_probability;

// The logistic approximation that the Stan Functions Reference defines as Phi_approx.
struct NormalCdfApprox {
  template <Use use>
  static auto joint(auto x) {
    constexpr double linear = 1.5976;
    constexpr double cubic = 0.07056;
    const auto logistic = InvLogit::joint<use>(x * (linear + cubic * x * x));
    const auto slope = get<1>(logistic);
    return bundle(get<0>(logistic), select(slope == 0, 0.0, slope * (linear + 3 * cubic * x * x)));
  }
};

// The upper tail Q(x), in forms that neither underflow nor cancel. phi is the density.
template <class L>
struct NormalTail {
  L log_tail;   // log(Q)
  L hazard;     // phi / Q
  L log_mills;  // log(Q / phi)
  L excess;     // hazard - x, which tends to 1 / x
  L shortfall;  // 1 - x excess, which tends to 2 / x^2
};

inline constexpr double far_normal_tail = 8;

// r in Laplace's continued fraction, hazard = x + 1 / (x + r) with r = 2 / (x + 3 / (x + ...))
// (DLMF 7.9.1). From far_normal_tail on, this depth is within 2e-16.
auto normal_hazard_remainder(const auto& x) {
  using L = Common<decltype(x)>;
  const L inv_x = 1 / x;
  const L u = inv_x * inv_x;
  L top = widen<L>(0.0);
  L bottom = widen<L>(1.0);
  for (double n = 18; n > 2; --n) {
    const L next = (n * u) * bottom;
    bottom = bottom + top;
    top = next;
  }
  return 2 * inv_x * bottom / (bottom + top);
}

auto normal_tail(const auto& x) {
  const auto log_density = -0.5 * x * x - half_log_two_pi;
  const auto forms = branch(
      x > far_normal_tail,
      [&] {
        const auto remainder = normal_hazard_remainder(x);
        const auto excess = 1 / (x + remainder);
        const auto log_mills = -log(x + excess);
        return bundle(log_mills + log_density, x + excess, log_mills, excess, remainder * excess);
      },
      [&] {
        const auto tail = probability_and_log(x > 0, std_normal_probability(select(x > 0, -x, x)));
        const auto hazard = std_normal_density(x) / get<0>(tail);
        return bundle(get<1>(tail), hazard, get<1>(tail) - log_density, hazard - x,
                      1 - x * (hazard - x));
      });
  return unpack([](const auto&... form) { return NormalTail<Common<decltype(x)>>{form...}; },
                forms);
}

// log(Phi(x)).
struct LogNormalCdf {
  template <Use = Use{}>
  static auto joint(auto x) {
    const auto tail = normal_tail(-x);
    return bundle(tail.log_tail, tail.hazard);
  }
};
inline constexpr Function<LogNormalCdf> log_std_normal_probability;

}  // namespace gemel
