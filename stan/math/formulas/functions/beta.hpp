// The beta function, and the weight x^a (1 - x)^b / B(a, b) that its distributions share.
#pragma once

#include <stan/math/formulas/functions/gamma_ratio.hpp>
#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {

struct Lbeta {
  static constexpr auto arguments = bundle(Arg{"First argument", or_nan(nonnegative)},
                                           Arg{"Second argument", or_nan(nonnegative)});
  static constexpr bool out_of_line = true;

  static auto value(auto a, auto b) {
    const auto low = select(a < b, a, b);
    const auto high = select(a < b, b, a);
    return select(a == inf && b == inf, -inf, lgamma(low) - lgamma_step(high, low));
  }
  static auto partials(auto, auto a, auto b) {
    return bundle(-digamma_step(a, b), -digamma_step(b, a));
  }
};
inline constexpr Function<Lbeta> lbeta;

struct BetaFunction {
  static constexpr auto arguments = Lbeta::arguments;

  static auto value(auto a, auto b) { return exp(lbeta(a, b)); }
  static auto partials(auto f, auto a, auto b) {
    return bundle(-f * digamma_step(a, b), -f * digamma_step(b, a));
  }
};

// A point x of [0, 1] with y = 1 - x. Each member keeps its own relative accuracy, and a log
// survives the underflow of its argument.
template <class L>
struct UnitSplit {
  L x;
  L y;
  L log_x;
  L log_y;

  UnitSplit swapped() const { return {y, x, log_y, log_x}; }
};

template <class L>
UnitSplit<L> split_at(const L& x) {
  return {x, 1 - x, log(x), log1p(-x)};
}

// The split whose smaller part is `ratio` times its larger.
template <class L>
UnitSplit<L> split_by_ratio(const auto& x_is_smaller, const L& ratio, const L& log_ratio) {
  const L large = 1 / (1 + ratio);
  const L log_large = -log1p_unit(ratio);
  return {select(x_is_smaller, ratio, 1.0) * large, select(x_is_smaller, 1.0, ratio) * large,
          select(x_is_smaller, log_ratio, 0.0) + log_large,
          select(x_is_smaller, 0.0, log_ratio) + log_large};
}

// x = inv_logit(t).
template <class L>
UnitSplit<L> split_by_log_odds(const L& t) {
  return split_by_ratio<L>(t < 0, decay(t), select(t < 0, t, -t));
}

// x = u / (u + v).
auto split_by_odds(const auto& u, const auto& v) {
  const auto low = select(u < v, u, v);
  const auto high = select(u < v, v, u);
  const auto ratio = low / high;
  return split_by_ratio(
      u < v, ratio,
      branch(ratio < 1e-300, [&] { return log(low) - log(high); }, [&] { return log(ratio); }));
}

// Below this, a sum of a few lgamma values is within 1e-11.
inline constexpr double plain_lgamma_limit = 2048;

// Once both shapes pass this, the terms of a beta weight cancel too much to be added plainly.
inline constexpr double large_beta_shape = 32;

namespace detail {

struct LogBetaWeight {
  // Stirling's formula takes the large parts out, and leaves a deviance for each shape.
  template <class L>
  static L run(const L& a, const L& b, const L& x, const L& y, const L& log_x, const L& log_y) {
    const auto deviance = [](const L& own, const L& other, const L& excess, const L& log_share) {
      return branch(
          abs(excess) < 0.5 * own, [&] { return own * log1pmx(excess / own); },
          [&] { return own * (log_share + log1p(other / own)) - excess; });
    };
    return branch(
        a > large_beta_shape && b > large_beta_shape,
        [&] {
          const L excess = b * x - a * y;
          return deviance(a, b, excess, log_x) + deviance(b, a, -excess, log_y) -
                 0.5 * log(1 / a + 1 / b) - half_log_two_pi + stirling_remainder(a + b) -
                 stirling_remainder(a) - stirling_remainder(b);
        },
        [&] { return a * log_x + b * log_y - lbeta(a, b); });
  }
};

}  // namespace detail

// log(x^a y^b / B(a, b)).
auto log_beta_weight(const auto& a, const auto& b, const auto& at) {
  return call_out_of_line<detail::LogBetaWeight>(a, b, at.x, at.y, at.log_x, at.log_y);
}

// The partial of log_beta_weight for a, while the odds x / y grow in proportion to a. A precision
// or a number of degrees of freedom moves both so, and the two separate partials would cancel.
// b may be 0. Where it is 1, it must be a constant.
auto tied_beta_weight_partial(const auto& a, const auto& b, const auto& at) {
  const auto rest = select(b == 1, 0.0, b);
  const auto inverse = 1 / a;
  const auto excess = rest * (at.x * inverse) - at.y;
  const auto deviance = branch(
      excess > -0.999, [&] { return log1pmx(excess); },
      [&] { return at.log_x + log1p_quotient(rest, a) - excess; });
  return digamma_gap(a, rest) + deviance + select(b == 1, at.y * inverse, 0.0);
}

}  // namespace gemel
