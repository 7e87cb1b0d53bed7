// Compositions of log and exp that would overflow or cancel if written plainly.
#pragma once

#include <stan/math/formulas/functions/power.hpp>
#include <stan/math/formulas/series.hpp>

namespace gemel {

struct Log1m {
  static constexpr auto arguments =
      bundle(Arg{"x", or_nan(Rule{"less than or equal to 1", [](auto x) { return x <= 1; }})});

  static auto value(auto x) { return log1p(-x); }
  static auto partials(auto, auto x) { return bundle(-1 / (1 - x)); }
};
inline constexpr Function<Log1m> log1m;

// log(1 + x) - x.
struct Log1pmx {
  // With s = x / (2 + x), log(1 + x) = 2 atanh(s) (DLMF 4.6.4), whose first term cancels with x.
  static auto value(auto x) {
    static constexpr std::array odd_reciprocals{1. / 3,  1. / 5,  1. / 7,  1. / 9, 1. / 11,
                                                1. / 13, 1. / 15, 1. / 17, 1. / 19};
    return branch(
        abs(x) < 0.25,
        [&] {
          const auto s = x / (2 + x);
          return s * (2 * s * s * polynomial(s * s, odd_reciprocals) - x);
        },
        [&] { return select(x == inf, -inf, log1p(x) - x); });
  }
  static auto partials(auto, auto x) { return bundle(-x / (1 + x)); }
};
inline constexpr Function<Log1pmx> log1pmx;

// exp(-|x|), whose derivative at 0 is that of the side x >= 0.
auto decay(const auto& x) {
  if constexpr (dual_depth<Common<decltype(x)>> == 0) {
    return exp(-abs(x));
  } else {
    return exp(select(x < 0, x, -x));
  }
}

// log(1 + u) for u in (-1, 1], by a plain log and a correction for the rounding of 1 + u.
auto log1p_unit(const auto& u) {
  const auto sum = 1 + u;
  return log(sum) + (u - (sum - 1)) * (1 / sum);
}

// log(1 + u) for u in [0, 1], at half the cost of a log. With s = u / (2 + u) it is 2 atanh(s)
// (DLMF 4.6.4). Taking out log(2) keeps |s| below 0.172.
struct Log1pOfFraction {
  static auto value(auto u) {
    const auto halved = select(u > 0.41421356, 1.0, 0.0);
    const auto twice_s = (u - halved) / (1 + 0.5 * (u + halved));
    const auto z = 0.25 * twice_s * twice_s;
    return (halved * log_two + twice_s) + (0.5 * twice_s * z) * atanh_remainder(z);
  }
  static auto partials(auto, auto u) { return bundle(1 / (1 + u)); }
};
inline constexpr Function<Log1pOfFraction> log1p_of_fraction;

// exp(x) - 1 for a caller that already has exp(x), to a relative error of 2e-12.
auto expm1_given(const auto& x, const auto& exp_x) {
  return select(abs(x) < 1e-4, x * (1 + x * (0.5 + x * (1. / 6))), exp_x - 1);
}

// factor exp(power). It and its derivatives outlast the underflow of exp(power).
auto times_exp(const auto& factor, const auto& power) {
  const auto root = exp(0.5 * power);
  return select(root == 0, 0.0, root * factor * root);
}

// log(x / y), also where the ratio is out of range, or so near 1 that its rounding would show.
auto log_of_ratio(const auto& x, const auto& y) {
  const auto ratio = x / y;
  return branch(
      ratio > 1e-300 && ratio < 1e300 && abs(ratio - 1) > 1e-3, [&] { return log(ratio); },
      [&] {
        return branch(
            abs(ratio - 1) < 0.5, [&] { return log1p((x - y) / y); },
            [&] { return log(x) - log(y); });
      });
}

// log(1 + top / bottom), also where the ratio would overflow.
auto log1p_quotient(const auto& top, const auto& bottom) {
  return branch(
      top * 1e-100 > bottom, [&] { return log(top) - log(bottom); },
      [&] { return log1p(top / bottom); });
}

// The probability `small`, which is at most 1/2, or else its complement; then the log of that.
auto probability_and_log(const auto& is_small, const auto& small) {
  const auto p = select(is_small, small, 1 - small);
  return bundle(p, log(p) + select(is_small, 0.0, (1 - p) - small));
}

// log(1 - exp(-t)), then its derivative with respect to log(t). The callable `log_t` is used for
// small t, which may have underflowed.
auto log_exponential_cdf(const auto& t, auto log_t) {
  return branch(
      t < 1e-3, [&] { return bundle(log_t() + t * (t / 24 - 0.5), 1 + t * (t / 12 - 0.5)); },
      [&] {
        const auto survival = exp(-t);
        return select(survival == 0, bundle(0.0, 0.0),
                      bundle(log1p_unit(-survival), t * survival / (1 - survival)));
      });
}

struct InvLogit {
  template <Use>
  static auto joint(auto x) {
    const auto small = decay(x);
    const auto scale = 1 / (1 + small);
    return bundle(select(x < 0, small, 1.0) * scale, small * scale * scale);
  }
};
inline constexpr Function<InvLogit> inv_logit;

struct Log1pExp {
  template <Use>
  static auto joint(auto x) {
    const auto small = decay(x);
    return bundle(select(x < 0, 0.0, x) + log1p_of_fraction(small),
                  select(x < 0, small, 1.0) * (1 / (1 + small)));
  }
};
inline constexpr Function<Log1pExp> log1p_exp;

struct LogInvLogit {
  template <Use use>
  static auto joint(auto x) {
    const auto softplus = Log1pExp::joint<use>(-x);
    return bundle(-get<0>(softplus), get<1>(softplus));
  }
};
inline constexpr Function<LogInvLogit> log_inv_logit;

struct Log1mInvLogit {
  template <Use use>
  static auto joint(auto x) {
    const auto softplus = Log1pExp::joint<use>(x);
    return bundle(-get<0>(softplus), -get<1>(softplus));
  }
};
inline constexpr Function<Log1mInvLogit> log1m_inv_logit;

struct Logit {
  // Near 1/2 the ratio is close to 1, where the log would lose its relative accuracy.
  static auto value(auto p) {
    return branch(
        abs(p - 0.5) < 0.125, [&] { return log1p((2 * p - 1) / (1 - p)); },
        [&] { return log(p / (1 - p)); });
  }
  static auto partials(auto, auto p) { return bundle(1 / (p * (1 - p))); }
};
inline constexpr Function<Logit> logit;

struct Log1mExp {
  // Near zero 1 - exp(x) cancels; far below it the log's argument rounds to 1.
  static auto value(auto x) {
    return branch(x > -log_two, [&] { return log(-expm1(x)); }, [&] { return log1p(-exp(x)); });
  }
  static auto partials(auto f, auto x) { return bundle(-exp(x - f)); }
};
inline constexpr Function<Log1mExp> log1m_exp;

struct LogSumExp {
  template <Use>
  static auto joint(auto x, auto y) {
    // Equal infinities would give a NaN gap.
    const auto gap = select(x == y && abs(x) == inf, 0.0, x - y);
    const auto small = decay(gap);
    const auto scale = 1 / (1 + small);
    return bundle(select(gap < 0, y, x) + log1p_of_fraction(small),
                  select(gap < 0, small, 1.0) * scale, select(gap < 0, 1.0, small) * scale);
  }
};
inline constexpr Function<LogSumExp> log_sum_exp;

struct LogDiffExp {
  template <Use>
  static auto joint(auto x, auto y) {
    const auto gap = select(x == -inf && y == -inf, -inf, y - x);
    const auto log_rest = log1m_exp(gap);
    const auto odds = exp(gap - log_rest);
    return bundle(x + log_rest, 1 + odds, -odds);
  }
};
inline constexpr Function<LogDiffExp> log_diff_exp;

// inv_logit(x) - inv_logit(y) = inv_logit(x) inv_logit(-y) (1 - exp(y - x)).
struct LogInvLogitDiff {
  template <Use use>
  static auto joint(auto x, auto y) {
    const auto below_x = LogInvLogit::joint<use>(x);
    const auto above_y = Log1mInvLogit::joint<use>(y);
    const auto rest = LogDiffExp::joint<use>(0.0, select(x == y, 0.0, y - x));
    return bundle(get<0>(below_x) + get<0>(above_y) + get<0>(rest), get<1>(below_x) - get<2>(rest),
                  get<1>(above_y) + get<2>(rest));
  }
};

struct OneMinusExp {
  static auto value(auto x) { return 0.0 - expm1(x); }
  static auto partials(auto, auto x) { return bundle(-exp(x)); }
};

struct InvCloglog {
  template <Use>
  static auto joint(auto x) {
    const auto t = exp(x);
    const auto value = -expm1(-t);
    return bundle(value, branch(
                             t < 8, [&] { return t * (1 - value); },
                             [&] { return select(t == inf, 0.0, t * exp(-t)); }));
  }
};

struct BinaryLogLoss {
  static constexpr auto arguments = bundle(Arg{"y"}, Arg{"y_hat", or_nan(probability)});

  static auto value(auto y, auto p) {
    return -branch(y == 0, [&] { return log1m(p); }, [&] { return log(p); });
  }
  static auto partials(auto, auto y, auto p) {
    return bundle(no_partial, 1 / select(y == 0, 1 - p, -p));
  }
};

}  // namespace gemel
