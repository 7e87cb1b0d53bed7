// The regularised incomplete gamma functions P(a, x) and Q(a, x), on the log scale.
#pragma once

#include <stan/math/formulas/element.hpp>
#include <stan/math/formulas/functions/gamma_kernel.hpp>
#include <stan/math/formulas/functions/incomplete_gamma_uniform.hpp>

namespace gemel {

namespace detail {

// Several times what any method needs in its range.
inline constexpr int incomplete_gamma_cap = 500;

inline constexpr double tiny_gamma_shape = 1e-6;

// The sum in DLMF 8.7.1, from its second term.
auto alternating_gamma_sum(const auto& a, const auto& x) {
  using L = Common<decltype(a), decltype(x)>;
  return sum_over_shifted_index<L>(a, [&](auto n) { return -x / n; }, incomplete_gamma_cap);
}

// Each method returns the log of its tail, and that log's derivative with respect to log(x).

// P for small a and x. Here P is close to 1, and this form gives its log directly.
auto log_gamma_p_alternating(const auto& a, const auto& x, const auto& log_x) {
  const auto rest = a * alternating_gamma_sum(a, x);
  return bundle(a * log_x - lgamma1p(a) + log1p(rest), a * exp(-x) / (1 + rest));
}

// Q for a tiny a and a small x. It is nearly proportional to a, and its second derivatives would
// cancel unless that factor is taken out. So log P = a g, with g expanded by DLMF 5.7.3.
auto log_gamma_q_tiny_shape(const auto& a, const auto& x, const auto& log_x) {
  constexpr double half_zeta2 = std::numbers::pi * std::numbers::pi / 12;
  constexpr double third_of_zeta3 = 0.40068563438653143;
  const auto sum = alternating_gamma_sum(a, x);
  const auto rest = a * sum;
  const auto log_power = log_x + std::numbers::egamma - a * (half_zeta2 - a * third_of_zeta3);
  const auto g = log_power + sum * (1 - rest * (0.5 - rest / 3));
  const auto log_over_a = log(-g) + a * g * (0.5 + a * g / 24);
  return bundle(log(a) + log_over_a, -exp(a * log_power - x - log_over_a));
}

// P for x < a + 3, by DLMF 8.11.4.
auto log_gamma_p_series(const auto& a, const auto& x, const auto& log_x) {
  using L = Common<decltype(a), decltype(x)>;
  const auto state = iterate<L>(
      bundle(1.0, 1.0), [](auto term, auto sum) { return still_matters(term, sum); },
      [&](auto n, auto term, auto sum) {
        const auto next = term * (x / (a + n));
        return bundle(next, sum + next);
      },
      incomplete_gamma_cap);
  const auto sum = get<1>(state);
  return bundle(log_poisson_weight(a, x, log_x) + log(sum), a / sum);
}

// Q for x >= a + 3, by the even part of Legendre's continued fraction (DLMF 8.9.2). Steed's
// algorithm (DLMF 3.10(iii)) sums it as a series, here scaled by its first denominator.
auto log_gamma_q_fraction(const auto& a, const auto& x, const auto& log_x) {
  using L = Common<decltype(a), decltype(x)>;
  const auto first = (x - a) + 1;
  const auto state = iterate<L>(
      bundle(1 / first, 1.0, 1.0),
      [](auto, auto term, auto sum) { return still_matters(term, sum); },
      [&](auto n, auto ratio, auto term, auto sum) {
        const auto carried = n * (n - a) * ratio;
        const auto next_ratio = 1 / (first + 2 * n - carried);
        const auto next = term * (carried * next_ratio);
        return bundle(next_ratio, next, sum + next);
      },
      incomplete_gamma_cap);
  const auto hazard = first / get<2>(state);
  return bundle(log_poisson_weight(a, x, log_x) + log(a) - log(hazard), -hazard);
}

// `side` is -1 for the lower tail and 1 for the upper.
template <bool shape_partial>
struct LogGammaTail {
  template <class L>
  static Bundle<L, L, L, L> run(const L& side, const L& shape, const L& point, const L& log_point) {
    const auto by = [](auto method) {
      return [method](const L& a, const L& x, const L& log_x) {
        const auto found = method(seed<shape_partial>(a), x, log_x);
        const auto log_tail = unseed<shape_partial>(get<0>(found));
        return bundle(get<0>(log_tail), get<1>(log_tail),
                      get<0>(unseed<shape_partial>(get<1>(found))));
      };
    };
    const auto lower = [&](const L& a, const L& x, const L& log_x) {
      return branch(a < 1, by([](auto... s) { return log_gamma_p_alternating(s...); }),
                    by([](auto... s) { return log_gamma_p_series(s...); }), a, x, log_x);
    };
    const auto iterated = [&](const L& a, const L& x, const L& log_x) {
      return branch(x - a < 3, lower, by([](auto... s) { return log_gamma_q_fraction(s...); }), a,
                    x, log_x);
    };
    const auto usual = [&](const L& a, const L& x, const L& log_x) {
      return branch(in_uniform_range(a, x),
                    by([](auto s, auto z, auto) { return log_gamma_tail_uniform(s, (z - s) / s); }),
                    iterated, a, x, log_x);
    };
    const auto tiny = side > 0 && shape < tiny_gamma_shape && point < 3;
    const auto found = branch(tiny, by([](auto... s) { return log_gamma_q_tiny_shape(s...); }),
                              usual, shape, point, log_point);
    const auto found_lower =
        !tiny && point - shape < select(in_uniform_range(shape, point), 0.0, 3.0);
    const auto log_found = get<0>(found);
    const auto result = branch(
        side * select(found_lower, -1.0, 1.0) > 0, [&] { return found; },
        [&] {
          const auto log_other = log1m_exp(log_found);
          const auto log_odds = log_found - log_other;
          return bundle(log_other, times_exp(-get<1>(found), log_odds),
                        times_exp(-get<2>(found), log_odds));
        });
    const auto is_empty = side * select(log_point == -inf, -1.0, 1.0) > 0;
    return select(log_point == -inf || point == inf,
                  bundle(select(is_empty, -inf, 0.0), 0.0, 0.0, -inf),
                  bundle(get<0>(result), get<1>(result), get<2>(result),
                         log_found + log(abs(get<2>(found)))));
  }
};

}  // namespace detail

template <class L>
struct GammaTail {
  double side;
  L log_tail;
  L d_shape;
  L d_log_x;
  L log_density;  // of log(x)

  // d_log_x / z, also where d_log_x has underflowed and the ratio has not.
  auto d_log_x_over(const auto& z) const {
    return branch(
        abs(d_log_x) > 1e-290, [&] { return d_log_x / z; },
        [&] {
          return select(log_density == -inf, 0.0,
                        times_exp(-side, log_density - log_tail - log(z)));
        });
  }
};

// log P(a, x) or log Q(a, x), with its partials. The caller supplies log(x), which it can often
// compute where x itself has underflowed.
template <bool shape_partial>
auto log_gamma_tail(Tail tail, const auto& a, const auto& x, const auto& log_x) {
  const double side = -tail_sign(tail);
  const auto found = call_out_of_line<detail::LogGammaTail<shape_partial>>(side, a, x, log_x);
  return GammaTail<Common<decltype(get<0>(found))>>{side, get<0>(found), get<1>(found),
                                                    get<2>(found), get<3>(found)};
}

// From here up, a tail's partials for a and for log(x) cancel too much to be added.
inline constexpr double huge_gamma_shape = 1e6;

// The partial of a log tail for a huge a, while x = a ratio grows with it. Far from the mean, the
// smaller tail's log is a (log(1 + u) - u) - log(2 pi a u^2) / 2 - (ratio / u^2 + 1 / 12) / a.
template <class L>
L tied_gamma_tail_partial(const GammaTail<L>& found, const auto& a, const auto& ratio) {
  const auto u = ratio - 1;
  const L smaller = branch(
      abs(u) <= 0.5,
      [&] { return get<0>(detail::log_gamma_tail_uniform(seed(widen<L>(a)), u)).d_; },
      [&] { return (log(ratio) - u) + ((ratio / u / u + 1. / 12) / a - 0.5) / a; });
  return select(found.side * select(u < 0, -1.0, 1.0) > 0, smaller,
                -expm1(-found.log_tail) * smaller);
}

// The limit of x^(a - 1) exp(-x) / Gamma(a) at x = 0.
auto gamma_density_at_zero(const auto& a) { return select(a < 1, inf, select(a == 1, 1.0, 0.0)); }

template <Tail tail>
struct RegularisedGamma {
  static constexpr bool iterative = true;
  static constexpr auto arguments =
      bundle(Arg{"a", or_nan(positive_finite)}, Arg{"z", or_nan(nonnegative)});

  template <Use use>
  static auto joint(auto a, auto x) {
    const auto log_x = log(x);
    const auto found = log_gamma_tail<use.wants(0)>(tail, a, x, log_x);
    const auto value = select(a <= inf, exp(found.log_tail), nan);
    const auto density =
        select(x == 0, gamma_density_at_zero(a), times_exp(1.0, found.log_density - log_x));
    return bundle(value, times_exp(found.d_shape, found.log_tail), -found.side * density);
  }
};
using GammaP = RegularisedGamma<Tail::lower>;
using GammaQ = RegularisedGamma<Tail::upper>;

}  // namespace gemel
