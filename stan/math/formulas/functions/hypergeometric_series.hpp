// The generalised hypergeometric series (DLMF 16.2.1), with bounds on its tail and its rounding.
#pragma once

#include <stan/math/formulas/series.hpp>

#include <cstddef>

namespace gemel {

auto is_nonpositive_integer(const auto& x) { return x <= 0 && primal(x) == floor(primal(x)); }

// The sum of the magnitudes of a value and all its tangents.
template <Lane L>
BaseLane<L> leaf_magnitude(const L& x) {
  BaseLane<L> total = -0.0;
  for_each_leaf([&](const auto& leaf) { total = total + abs(leaf); }, x);
  return total;
}

// The parameters, as two ranges of lanes. `bottoms` includes the 1 that stands for k!. In ascending
// order they give the tightest bound on the tail.
template <class Range>
struct HypergeometricSeries {
  using L = typename Range::value_type;
  using Base = BaseLane<L>;

  Range tops;
  Range bottoms;

  // Term k + 1 over term k. A pole counts as 1, so that a series which has ended stays at 0.
  L ratio(const auto& k, const auto& z) const {
    L product = widen<L>(z);
    for (std::size_t i = 0; i < bottoms.size(); ++i) {
      const L bottom = select(bottoms[i] + k == 0, 1.0, bottoms[i] + k);
      product = i < tops.size() ? product * ((tops[i] + k) / bottom) : product / bottom;
    }
    for (std::size_t i = bottoms.size(); i < tops.size(); ++i) {
      product = product * (tops[i] + k);
    }
    return product;
  }

  // A bound on the terms from k on, over term k. Terms can shrink and grow again, so a small one
  // proves nothing by itself. Every later ratio is below `rate`, and below exp(-power / (j + 1)).
  Base reach(const Base& k, const Base& z) const {
    Base rate = tops.size() > bottoms.size() ? Base(inf) : abs(z);
    Base power = select(abs(z) <= 1 && tops.size() == bottoms.size(), 0.0, -inf);
    for (std::size_t i = 0; i < bottoms.size(); ++i) {
      const Base bottom = primal(bottoms[i]) + k;
      if (i < tops.size()) {
        const Base gap = bottom - abs(primal(tops[i]) + k);
        const Base early = gap * (k + 1) / bottom;
        rate = rate * select(gap < 0, 1 - gap / bottom, 1.0);
        power = power + select(early < gap, early, gap);
      } else {
        rate = rate / bottom;
      }
      rate = select(bottom > 0, rate, inf);
      power = select(bottom > 0, power, -inf);
    }
    const Base geometric = select(rate < 1, 1 / (1 - rate), inf);
    const Base algebraic = select(power > 1, 1 + (k + 1) / (power - 1), inf);
    return select(geometric < algebraic, geometric, algebraic);
  }

  // The members of a partial sum:
  enum Member : char {
    index,      // k, of the last term
    term,       // that term
    sum,        // of the terms
    weighted,   // the sum of k times each, which is z F'(z)
    tail,       // reach(k, z), once the term is small
    underflow,  // what underflow may have taken from the term, in roundings, times `lift`
    magnitude   // the sum of the terms' magnitudes, and in each tangent that of theirs
  };
  using Partial = Bundle<L, L, L, L, L, L, L>;

  // Keeps that member clear of the subnormal numbers, on which processors are slow.
  static constexpr double lift = 0x1p64;

  static Partial start() { return widen<Partial>(bundle(0., 1., 1., 0., inf, 0., 1.)); }

  static Base bulk(const Partial& s) { return leaf_magnitude(get<magnitude>(s)); }

  static auto is_unfinished(const Partial& s) {
    const Base times = primal(get<tail>(s));
    const L rest = get<term>(s) * times;
    return still_matters(rest, get<sum>(s)) || still_matters(rest, get<weighted>(s)) ||
           primal(get<underflow>(s)) / lift * times > abs(primal(get<sum>(s)));
  }

  // Whether `value`, which came from this sum, is within the tolerance despite cancellation. Near a
  // zero that is measured against the function's slope.
  static auto is_accurate(const Partial& s, const L& value) {
    const Base slope = abs(primal(get<weighted>(s)));
    return epsilon * (primal(get<magnitude>(s)) - 4 * slope) <= 5e-11 * abs(primal(value)) &&
           epsilon * bulk(s) <= 1e-9 * (leaf_magnitude(value) + slope) && bulk(s) < inf;
  }

  // Whether the sum overflowed with no negative term to bring it back.
  auto is_infinite(const Partial& s, const Base& z) const {
    const auto converges = tops.size() < bottoms.size() || (tops.size() == bottoms.size() && z < 1);
    return get<sum>(s) == inf && converges && z > 0 && bottoms[0] > 0 &&
           (tops.empty() ? z : primal(tops[0])) > 0;
  }

  // `last`, or 0 if no sum can finish: the tail has no bound until every bottom is positive.
  Base useful_terms(const Base& last) const {
    Base count = last;
    for (const L& bottom : bottoms) {
      count = select(bottom < -static_cast<double>(most_terms), 0.0, count);
    }
    for (const L& top : tops) {
      count = select(is_nonpositive_integer(top), last, count);
    }
    return count;
  }

  // Adds terms until the sum and its tangents have converged, or up to term `last`.
  Partial add_terms(const Partial& from, const Base& z, const Base& last) const {
    const auto step = [&](auto, const auto&... members) {
      const Partial s = bundle(members...);
      const Base k = primal(get<index>(s));
      const L factor = ratio(k, z);
      const L next = get<term>(s) * factor;
      const L total = get<sum>(s) + next;
      const Base lost = abs(primal(factor)) * primal(get<underflow>(s)) +
                        select(factor == 0, 0.0, lift * smallest_normal);
      L size = next;
      for_each_leaf([](auto& leaf) { leaf = abs(leaf); }, size);
      for (const L& bottom : bottoms) {
        size = select(bottom + k == 0 && leaf_magnitude(next) > 0, inf, size);
      }
      return bundle(
          k + 1, next, total, get<weighted>(s) + (k + 1) * next,
          branch(
              still_matters(next, total), [] { return inf; }, [&] { return reach(k + 1, z); }),
          lost, get<magnitude>(s) + size + lost / lift);
    };
    const Base end = useful_terms(last);
    const auto going = [&](const auto&... members) {
      const Partial s = bundle(members...);
      return get<index>(s) < end && bulk(s) < inf && is_unfinished(s);
    };
    return iterate<L>(from, going, step, most_terms);
  }

  // The function at a z with tangents, given shifted(j): the function at the plain z with j added
  // to each parameter. By DLMF 16.3.1 those are its derivatives, so no method needs to follow z.
  template <class Z>
  L with_tangents_of(const Z& z, auto shifted) const {
    L total = shifted(0.0);
    if constexpr (dual_depth<Z> > 0) {
      L weight = widen<L>(1.0);
      for (int j = 0; j < dual_depth<Z>; ++j) {
        weight = weight * ratio(j, z - primal(z));
        total = branch(
            leaf_magnitude(weight) > 0, [&] { return total + weight * shifted(j + 1.0); },
            [&] { return total; });
      }
    }
    return total;
  }

  static constexpr int most_terms = 10'000'000;
};

}  // namespace gemel
