// The two real branches of Lambert's W function, which solves w exp(w) = x.
#pragma once

#include <stan/math/formulas/functions/power.hpp>
#include <stan/math/formulas/series.hpp>

namespace gemel {

template <bool principal>
struct LambertW {
  static constexpr double inv_e = 0.36787944117144233;
  static constexpr double inv_e_error = -1.2428753672788363e-17;

  static constexpr auto arguments = bundle(Arg{
      "x", or_nan(Rule{principal ? "greater than or equal to -1/e" : "in the interval [-1/e, 0]",
                       [](auto x) { return x >= -inv_e && x <= (principal ? inf : 0.0); }})});
  static constexpr bool out_of_line = true;

  // The expansion about x = -1/e (DLMF 4.13), in p = +-sqrt(2 (e x + 1)).
  static auto near_branch_point(const auto& x) {
    static constexpr std::array series{-1.0,       1.0,          -1. / 3,     11. / 72,
                                       -43. / 540, 769. / 17280, -221. / 8505};
    const auto gap = (x + inv_e) + inv_e_error;
    const auto p = sqrt(2 * std::numbers::e * select(gap < 0, 0.0, gap));
    return polynomial(principal ? p : -p, series);
  }

  // Within a fifth, for x above -1/4. The ratio is a least-squares fit, within 7e-6.
  static auto rough(const auto& x) {
    if constexpr (principal) {
      static constexpr std::array top{1.0, 3.480492, 3.074952, 0.5778954, 0.005276119};
      static constexpr std::array bottom{1.0, 4.480507, 6.05586, 2.579318, 0.2344324};
      return branch(
          x < 6, [&] { return x * polynomial(x, top) / polynomial(x, bottom); },
          [&] {
            const auto l = log1p(x);
            return l * (1 - log1p(l) / (2 + l));
          });
    } else {
      const auto l = log(-x);
      return l - log(-l) * (1 - 1 / l);
    }
  }

  // A fourth-order step on w + log(w / x) = 0.
  static auto refined(const auto& x, const auto& w) {
    const auto residual = branch(
        abs(w) < 100, [&] { return log(x / w) - w; },
        [&] { return log(abs(x)) - log(abs(w)) - w; });
    const auto q = 2 * (1 + w) * (1 + w + (2. / 3) * residual);
    return w + w * residual * (q - residual) / ((1 + w) * (q - 2 * residual));
  }

  static auto value(auto x) {
    const auto start =
        branch(x < -0.25, [&] { return near_branch_point(x); }, [&] { return rough(x); });
    const auto first = refined(x, start);
    const auto last = branch(
        abs(first - start) < 1e-5 * abs(start), [&] { return first; },
        [&] { return refined(x, first); });
    const auto w = select(abs(start + 1) < 0.01, start, last);
    return select(x == 0, principal ? 0.0 : -inf, select(x == inf, inf, w));
  }

  static auto partials(auto f, auto x) {
    return bundle(
        select(abs(f) == inf, principal ? 0.0 : -inf,
               branch(abs(f) < 1e-3, [&] { return exp(-f); }, [&] { return f / x; }) / (1 + f)));
  }
};

}  // namespace gemel
