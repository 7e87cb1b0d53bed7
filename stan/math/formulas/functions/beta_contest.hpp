// The probability that one beta variate is below another, on the log scale.
//
// With independent gamma variates G, T(a, d; b, c) = P(G_a G_d < G_b G_c), whose complement is
// T(b, c; a, d). The four shapes form a table with the rows (a, b) and (c, d). Beta mixtures of the
// binomial and negative binomial have T as their cdf, and the table's weight K in their mass.
#pragma once

#include <stan/math/formulas/element.hpp>
#include <stan/math/formulas/functions/beta.hpp>

namespace gemel {

// log(K), where K = B(a + c, b + d) / (B(a, b) B(c, d)).
struct LogTableWeight {
  static constexpr bool out_of_line = true;

  // The powers of x in three beta weights cancel. At the pooled mean, each weight is small.
  static auto value(auto a, auto b, auto c, auto d) {
    const auto at = split_by_odds(a + c, b + d);
    return log_beta_weight(a, b, at) + log_beta_weight(c, d, at) -
           log_beta_weight(a + c, b + d, at);
  }

  // For one cell, given its two neighbours and the cell opposite.
  static auto partial(const auto& own, const auto& p, const auto& q, const auto& opposite) {
    return LogBetaMoment::partial_for_x(own, p, q) - digamma_step(own + p + q, opposite);
  }

  static auto partials(auto, auto a, auto b, auto c, auto d) {
    return bundle(partial(a, b, c, d), partial(b, a, d, c), partial(c, a, d, b),
                  partial(d, b, c, a));
  }
};
inline constexpr Function<LogTableWeight> log_table_weight;

namespace detail {

// The sum takes at most about 12 sqrt(s) terms, where s is the largest shape.
inline constexpr int beta_contest_cap = 100'000'000;

// log(T(a, d; b, c)). By DLMF 8.17.20, raising a by 1 takes K / a from T, and likewise for d.
// Raising the smaller of the two each time, the terms fall once a d > b c, and in the end halve.
template <class L>
L log_beta_contest_sum(const L& a, const L& d, const L& b, const L& c) {
  const L low = select(a < d, a, d);
  const L high = select(a < d, d, a);
  const auto state = iterate<L>(
      bundle(low, high, 1.0, 0.0),
      [](auto, auto, auto term, auto sum) { return still_matters(term, sum); },
      [&](auto, auto own, auto other, auto term, auto sum) {
        const L raised = own + 1;
        const L next_own = select(raised < other, raised, other);
        const L next = term * ((own + b) / (own + other + b + c) * ((own + c) / next_own));
        return bundle(next_own, select(raised < other, other, raised), next, sum + next);
      },
      beta_contest_cap);
  // With a tiny shape T can be close to 1, and then each term of the first form is small.
  const L log_first = branch(
      low < 0.01,
      [&] {
        return (lgamma_step(c, low) - lgamma1p(low)) + log_beta_moment(b, low, high) +
               log_beta_moment(high, c, b + low);
      },
      [&] { return log_table_weight(low, b, c, high) - log(low); });
  return log_first + log1p(get<3>(state));
}

// `side` is -1 for T and 1 for its complement.
template <bool first_partial>
struct LogBetaContest {
  // Sum over the pair with the larger product. A tiny shape with a huge one is favoured, because
  // the other pair's terms would fall slowly.
  template <class L>
  static L merit(const L& p, const L& q) {
    const L low = select(p < q, p, q);
    const L high = select(p < q, q, p);
    return high * select(high > 1e8 && low < 0.01, select(low < 1e-5, 1000 * low, 0.01), low);
  }

  template <class L>
  static Bundle<L, L> run(const L& side, const L& a, const L& d, const L& b, const L& c) {
    const auto own = seed<first_partial>(a);
    using D = Common<decltype(own)>;
    const auto direct = merit(a, d) > merit(b, c);
    const auto found = unseed<first_partial>(
        log_beta_contest_sum<D>(select(direct, own, b), widen<D>(select(direct, d, c)),
                                select(direct, b, own), widen<D>(select(direct, c, d))));
    return branch(
        select(direct, -side, side) > 0, [&] { return found; },
        [&] {
          const L log_other = log1m_exp(get<0>(found));
          return bundle(log_other, -exp(get<0>(found) - log_other) * get<1>(found));
        });
  }
};

}  // namespace detail

// The log of T(a, d; b, c) for the lower tail, or of its complement for the upper; then its
// partials for a, b and c.
template <bool a_partial, bool b_partial, bool c_partial>
auto log_beta_contest(Tail tail, const auto& a, const auto& d, const auto& b, const auto& c) {
  constexpr bool any_partial = a_partial || b_partial || c_partial;
  const double side = tail == Tail::lower ? -1.0 : 1.0;
  const auto pass = [](auto wanted, const auto&... x) {
    if constexpr (decltype(wanted)::value) {
      return call_out_of_line<detail::LogBetaContest<any_partial>>(x...);
    } else {
      return bundle(0.0, no_partial);
    }
  };
  constexpr bool value_from_a = a_partial || !any_partial;
  const auto for_a = pass(std::bool_constant<value_from_a>{}, side, a, d, b, c);
  const auto for_b = pass(std::bool_constant<b_partial>{}, -side, b, c, a, d);
  const auto for_c = pass(std::bool_constant<c_partial>{}, -side, c, b, a, d);
  return bundle(
      select(value_from_a, get<0>(for_a), select(b_partial, get<0>(for_b), get<0>(for_c))),
      get<1>(for_a), get<1>(for_b), get<1>(for_c));
}

}  // namespace gemel
