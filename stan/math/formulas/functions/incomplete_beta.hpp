// The regularised incomplete beta function I_x(a, b) and its complement, on the log scale.
#pragma once

#include <stan/math/formulas/element.hpp>
#include <stan/math/formulas/functions/beta.hpp>

namespace gemel {
namespace detail {

// Near the mean the fraction takes fewer than sqrt(min(a, b)) terms.
inline constexpr int incomplete_beta_cap = 1'000'000;

// log(I_x(a, b) a B(a, b) / x^a), by DLMF 8.17.7.
template <class L>
L log_inc_beta_series_sum(const L& a, const L& b, const L& x) {
  const auto factor = [&](auto n) { return (n - b) * x / n; };
  return log1p(a * sum_over_shifted_index<L>(a, factor, incomplete_beta_cap));
}

// Each method needs x < (a + 1) / (a + b + 2). It returns log(I), and the log of that log's
// derivative with respect to logit(x).

// For tiny a. Here I can be close to 1, and this form gives its log directly.
template <class L>
Bundle<L, L> log_inc_beta_series(const L& a, const L& b, const L& x, const L& log_x,
                                 const L& log_y) {
  const L log_sum = log_inc_beta_series_sum(a, b, x);
  return bundle(a * log_x + (lgamma_step(b, a) - lgamma1p(a)) + log_sum,
                log(a) + b * log_y - log_sum);
}

// By the even part of the continued fraction DLMF 8.17.22, summed by Steed's algorithm (DLMF
// 3.10(iii)). It is written in a y and b x, and in ratios that tend to 1 as a shape grows, so that
// neither its value nor its derivative cancels for a huge shape.
template <class L>
Bundle<L, L> log_inc_beta_fraction(const L& a, const L& x, const L& y, const L& ay, const L& bx,
                                   const L& log_weight) {
  const L lead = (ay - bx) + 1;
  const L start = 1 / (a + 1);
  const L first = lead * (1 - start);
  const auto state = iterate<L>(
      bundle(start, 1 / first, 1.0, 1.0),
      [](auto, auto, auto term, auto sum) { return still_matters(term, sum); },
      [&](auto n, auto inverse, auto ratio, auto term, auto sum) {
        const L next_inverse = 1 / (a + (2 * n + 1));
        const L shrink = 1 - n * inverse;
        const L left = n * (bx - n * x);
        const L carried = shrink * (shrink * x + bx * inverse) * (left * ratio);
        const L denominator =
            n + left * inverse + (1 - (n + 1) * next_inverse) * (lead + n * (1 + y));
        const L next_ratio = 1 / (denominator + carried);
        const L next = -term * (carried * next_ratio);
        return bundle(next_inverse, next_ratio, next, sum + next);
      },
      incomplete_beta_cap);
  const L log_hazard = log(first / get<3>(state));
  return bundle(log_weight - log_hazard, log_hazard);
}

// `side` is -1 for the lower tail and 1 for the upper; `tied` is 0 or 1.
template <bool shape_partial>
struct LogBetaTail {
  template <class L>
  static Bundle<L, L, L> run(const L& side, const L& tied, const L& a, const L& b, const L& x,
                             const L& y, const L& log_x, const L& log_y) {
    using D = std::conditional_t<shape_partial, Dual<L>, L>;
    const auto moving = [](const L& value, [[maybe_unused]] auto rate) -> D {
      if constexpr (shape_partial) {
        return dual(value, rate());
      } else {
        return value;
      }
    };
    const UnitSplit<L> at{x, y, log_x, log_y};
    const L weight = log_beta_weight(a, b, at);
    const D log_weight = moving(weight, [&] {
      return branch(
          tied > 0, [&] { return tied_beta_weight_partial(a, b, at); },
          [&] { return log_x + digamma_step(a, b); });
    });
    const L drift = tied / a;
    const D share_x = moving(x, [&] { return x * y * drift; });
    // For each end of the interval: its shape, its share, the share's log, and the shape times the
    // other share.
    const auto left =
        bundle(seed<shape_partial>(a), share_x, moving(log_x, [&] { return y * drift; }),
               moving(a * y, [&] { return y * select(tied > 0, y, 1.0); }));
    const auto right = bundle(widen<D>(b), moving(y, [&] { return -x * y * drift; }),
                              moving(log_y, [&] { return -x * drift; }), b * share_x);
    const auto found_lower = (b + 1) * x < (a + 1) * y;
    const auto near = select(found_lower, left, right);
    const auto far = select(found_lower, right, left);
    const auto found = branch(
        get<0>(near) < 0.01,
        [](const auto& own, const auto& other, const D&) {
          return log_inc_beta_series<D>(get<0>(own), get<0>(other), get<1>(own), get<2>(own),
                                        get<2>(other));
        },
        [](const auto& own, const auto& other, const D& w) {
          return log_inc_beta_fraction<D>(get<0>(own), get<1>(own), get<1>(other), get<3>(own),
                                          get<3>(other), w);
        },
        near, far, log_weight);
    const auto log_found = unseed<shape_partial>(get<0>(found));
    const auto result = branch(
        side * select(found_lower, -1.0, 1.0) > 0,
        [&] {
          return bundle(get<0>(log_found), get<1>(log_found),
                        get<0>(unseed<shape_partial>(get<1>(found))));
        },
        [&] {
          const L log_other = log1m_exp(get<0>(log_found));
          const L partial =
              shape_partial ? times_exp(-get<1>(log_found), get<0>(log_found) - log_other) : L(0.0);
          return bundle(log_other, partial, weight - log_other);
        });
    const auto is_empty = side * select(log_x == -inf, -1.0, 1.0) > 0;
    return select(log_x == -inf || log_y == -inf, bundle(select(is_empty, -inf, 0.0), 0.0, -inf),
                  result);
  }
};

}  // namespace detail

// log(I_x(a, b)) or log(1 - I_x(a, b)); its partials for a and b; and the log of the size of its
// partial for logit(x). Where `tied` is 1, the shapes' partials are along the path on which
// b x / (a y) stays fixed, as in tied_beta_weight_partial.
template <bool a_partial, bool b_partial>
auto log_beta_tail(Tail tail, const auto& a, const auto& b, const auto& at, const auto& tied) {
  const auto for_first = [&](auto wanted, double side, const auto& p, const auto& q,
                             const auto& s) {
    return call_out_of_line<detail::LogBetaTail<decltype(wanted)::value>>(side, tied, p, q, s.x,
                                                                          s.y, s.log_x, s.log_y);
  };
  const double side = -tail_sign(tail);
  if constexpr (!b_partial) {
    const auto found = for_first(std::bool_constant<a_partial>{}, side, a, b, at);
    return bundle(get<0>(found), get<1>(found), no_partial, get<2>(found));
  } else {
    const auto found = for_first(std::true_type{}, -side, b, a, at.swapped());
    if constexpr (a_partial) {
      return bundle(get<0>(found), get<1>(for_first(std::true_type{}, side, a, b, at)),
                    get<1>(found), get<2>(found));
    } else {
      return bundle(get<0>(found), no_partial, get<1>(found), get<2>(found));
    }
  }
}

// The log of the size of the partial for x itself, from what log_beta_tail found. At an end of the
// interval it is one-sided.
auto log_beta_tail_slope(const auto& found, const auto& a, const auto& b, const auto& at) {
  return branch(
      at.x == 0 || at.y == 0,
      [&] {
        const auto own = select(at.x == 0, a, b);
        return select(get<0>(found) == -inf || own > 1, -inf,
                      select(own == 1, log(select(at.x == 0, b, a)), inf));
      },
      [&] { return get<3>(found) - at.log_x - at.log_y; });
}

struct IncBeta {
  static constexpr auto arguments =
      bundle(Arg{"a", nonnegative_finite},
             Arg{"b", nonnegative_finite,
                 Rule{"positive where a is {}", [](auto b, auto a) { return a > 0 || b > 0; }, 0}},
             Arg{"x", probability});
  static constexpr bool iterative = true;

  template <Use use>
  static auto joint(auto a, auto b, auto x) {
    const auto at = split_at(x);
    const auto found = log_beta_tail<use.wants(0), use.wants(1)>(Tail::lower, a, b, at, 0.0);
    const auto log_f = get<0>(found);
    // At x = 0 the log is -inf, but the function has the slope of its complement.
    const auto log_slope =
        log_beta_tail_slope(select(x == 0, bundle(0.0, 0.0, 0.0, 0.0), found), a, b, at);
    const auto d_x = times_exp(1.0, select(x == 0, 0.0, log_f) + log_slope);
    return select(
        a == 0 || b == 0, bundle(select(a == 0, 1.0, 0.0), 0.0, 0.0, 0.0),
        bundle(exp(log_f), times_exp(get<1>(found), log_f), times_exp(get<2>(found), log_f), d_x));
  }
};

}  // namespace gemel
