// The regularised incomplete gamma functions P(a, x) and Q(a, x), on the log scale.
#pragma once

#include <stan/math/formulas/element.hpp>
#include <stan/math/formulas/functions/gamma_kernel.hpp>

namespace gemel {

namespace detail {

// Near x = a the series takes about 9 sqrt(a) terms.
inline constexpr int incomplete_gamma_cap = 1'000'000;

// Each method returns the log of its tail, and that log's derivative with respect to log(x).

// P for small a and x, by DLMF 8.7.1. Here P is close to 1, and this form gives its log directly.
auto log_gamma_p_alternating(const auto& a, const auto& x, const auto& log_x) {
  using L = Common<decltype(a), decltype(x)>;
  const auto state = iterate<L>(
      bundle(1.0, 1.0, 0.0), [](auto, auto term, auto sum) { return still_matters(term, sum); },
      [&](auto n, auto power, auto, auto sum) {
        const auto next = power * (-x / n);
        const auto term = next / (a + n);
        return bundle(next, term, sum + term);
      },
      incomplete_gamma_cap);
  const auto rest = a * get<2>(state);
  return bundle(a * log_x - lgamma1p(a) + log1p(rest), a * exp(-x) / (1 + rest));
}

// P for x < a + 1, by DLMF 8.11.4.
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

// Q for x >= a + 1, by the even part of Legendre's continued fraction (DLMF 8.9.2). Steed's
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
  static Bundle<L, L, L> run(const L& side, const L& shape, const L& point, const L& log_point) {
    const auto by = [](auto method) {
      return [method](const L& a, const L& x, const L& log_x) {
        const auto found = method(seed<shape_partial>(a), x, log_x);
        const auto log_tail = unseed<shape_partial>(get<0>(found));
        return bundle(get<0>(log_tail), get<1>(log_tail),
                      get<0>(unseed<shape_partial>(get<1>(found))));
      };
    };
    const auto found_lower = point < shape + 1;
    const auto lower = [&](const L& a, const L& x, const L& log_x) {
      return branch(a < 1, by([](auto... s) { return log_gamma_p_alternating(s...); }),
                    by([](auto... s) { return log_gamma_p_series(s...); }), a, x, log_x);
    };
    const auto found =
        branch(found_lower, lower, by([](auto... s) { return log_gamma_q_fraction(s...); }), shape,
               point, log_point);
    const auto log_found = get<0>(found);
    const auto result = branch(
        side * select(found_lower, -1.0, 1.0) > 0, [&] { return found; },
        [&] {
          const auto log_other = log1m_exp(log_found);
          const auto odds = -exp(log_found - log_other);
          return bundle(log_other, odds * get<1>(found), odds * get<2>(found));
        });
    const auto is_empty = side * select(log_point == -inf, -1.0, 1.0) > 0;
    return select(log_point == -inf || point == inf, bundle(select(is_empty, -inf, 0.0), 0.0, 0.0),
                  result);
  }
};

}  // namespace detail

// log P(a, x) or log Q(a, x), then its partials for a and for log(x). The caller supplies log(x),
// which it can often compute where x itself has underflowed.
template <bool shape_partial>
auto log_gamma_tail(Tail tail, const auto& a, const auto& x, const auto& log_x) {
  return call_out_of_line<detail::LogGammaTail<shape_partial>>(tail == Tail::lower ? -1.0 : 1.0, a,
                                                               x, log_x);
}

}  // namespace gemel
