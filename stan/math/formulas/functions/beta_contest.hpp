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

  // The same by plain digammas, most of which the cells share, where neither it nor its derivatives
  // cancel. It is faster, but makes a longer kernel.
  static auto quick_partial(const auto& own, const auto& p, const auto& q, const auto& opposite) {
    const auto total = (own + opposite) + (p + q);
    const auto start = digamma(own);
    const auto plain = (digamma(own + p) - start) + (digamma(own + q) - digamma(total));
    return branch(
        total < plain_lgamma_limit && select(p < q, p, q) + opposite > 0.01 &&
            abs(plain) > 1e-3 * (1 + abs(start)),
        [&] { return plain; }, [&] { return partial(own, p, q, opposite); });
  }

  static auto partials(auto, auto a, auto b, auto c, auto d) {
    return bundle(partial(a, b, c, d), partial(b, a, d, c), partial(c, a, d, b),
                  partial(d, b, c, a));
  }
};
inline constexpr Function<LogTableWeight> log_table_weight;

namespace detail {

// A sum could take 12 sqrt(s) terms, where s is the largest shape. If it needs more than these,
// they vary so slowly that the rest is an integral, to within 1e-13.
inline constexpr int beta_contest_terms = 1024;

// log_beta_moment for x >= stirling_threshold, in a form that keeps a kernel small.
template <class L>
L log_beta_moment_by_stirling(const L& x, const auto& p, const L& q) {
  return (x - 0.5) * log1p(p / x * (q / (x + p + q))) - p * log1p(q / (x + p)) -
         q * log1p(p / (x + q)) + (stirling_remainder(x + p) - stirling_remainder(x)) +
         (stirling_remainder(x + q) - stirling_remainder(x + p + q));
}

// The terms K / a for a + 1, a + 2, ... over that for a, as their integral from a + 1/2. It is the
// trapezoidal rule in u, at offsets of 64 exp(u - exp(-u)): some 60 nodes, and 8 more for each
// factor of e over which K stays level.
template <class L>
L beta_contest_integral(const L& a, const L& d, const L& b, const L& c) {
  constexpr double step = 0.125;
  const L low = select(b < c, b, c);
  const L high = select(b < c, c, b);
  const auto state = iterate<L>(
      bundle(-3.5, 0.0, 0.0),
      [](auto u, auto term, auto sum) { return u < 0 || still_matters(term, sum); },
      [&](auto, L u, auto, L sum) {
        const auto squeeze = exp(-primal(u));
        const auto offset = 64 * exp(primal(u) - squeeze);
        const auto k = offset + 0.5;
        const L log_fall = log_beta_moment_by_stirling<L>(a + high, k, low + d) -
                           log_beta_moment_by_stirling<L>(a, k, low);
        const L term = exp(log_fall) / (1 + k / a) * (offset * (1 + squeeze));
        return bundle(u + step, term, sum + term);
      },
      6000);
  return step * get<2>(state);
}

// log(T(a, d; b, c)). By DLMF 8.17.20, raising a by 1 takes K / a from T, and likewise for d.
// Raising the smaller of the two each time, the terms fall once a d > b c, and in the end halve.
template <class L>
L log_beta_contest_sum(const L& a, const L& d, const L& b, const L& c) {
  const L low = select(a < d, a, d);
  const L high = select(a < d, d, a);
  const auto growth = [&](const L& own, const L& other, const L& next_own) {
    return (own + b) / (own + other + b + c) * ((own + c) / next_own);
  };
  const auto state = iterate<L>(
      bundle(low, high, 1.0, 0.0, 0.0),
      [](auto, auto, auto term, auto sum, auto count) {
        return count < beta_contest_terms && still_matters(term, sum);
      },
      [&](auto n, auto own, auto other, auto term, auto sum, auto) {
        const L raised = own + 1;
        const L next_own = select(raised < other, raised, other);
        const L next = term * growth(own, other, next_own);
        return bundle(next_own, select(raised < other, other, raised), next, sum + next, n);
      },
      beta_contest_terms);
  // With a tiny shape T can be close to 1, and then each term of the first form is small.
  const L log_first = branch(
      low < 0.01,
      [&] {
        return (lgamma_step(c, low) - lgamma1p(low)) + log_beta_moment(b, low, high) +
               log_beta_moment(high, c, b + low);
      },
      [&] { return log_table_weight(low, b, c, high) - log(low); });
  // The midpoint form of the Euler-Maclaurin formula, with the first difference for the slope.
  const L last = get<2>(state);
  const L rest = branch(
      still_matters(last, get<3>(state)),
      [&](const L& own, const L& other, const L& p, const L& q) {
        return last *
               (beta_contest_integral(own, other, p, q) + (growth(own, other, own + 1) - 1) / 24);
      },
      [](const auto&...) { return 0.0; }, get<0>(state), get<1>(state), b, c);
  return log_first + log1p(get<3>(state) + rest);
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
          return bundle(log_other, times_exp(-get<1>(found), get<0>(found) - log_other));
        });
  }
};

}  // namespace detail

// The log of T(a, d; b, c) for the lower tail, or of its complement for the upper; then its
// partials for a, b and c.
template <bool a_partial, bool b_partial, bool c_partial>
auto log_beta_contest(Tail tail, const auto& a, const auto& d, const auto& b, const auto& c) {
  constexpr bool any_partial = a_partial || b_partial || c_partial;
  const double side = -tail_sign(tail);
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
