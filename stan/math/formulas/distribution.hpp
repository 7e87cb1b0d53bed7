// How a distribution is written once.
//
// A distribution formula is a struct with
//   arguments                     a bundle of Arg;
//   static auto lpdf(auto... x)   terms(...), for a density or a mass function;
//   static auto lcdf(auto... x)   a bundle of the value and a partial for each argument;
//   static auto lccdf(auto... x)  the same;
//   static auto cdf(auto... x)    the same, only where that is cheaper than its log;
//   has_simple_lccdf              true if lccdf is the source of lcdf, the cdf and its odds;
//   cdf_arguments                 only where the cumulative forms have other rules;
//   iterative                     true if the density has a long loop;
//   location                      the index of an argument that only shifts the first, if any.
// Any of the first three may be a template <Use use>, to skip costly work or to regroup terms.
// Where a value is -inf, its partials are 0. The normal density, for speed, leaves them infinite.
#pragma once

#include <stan/math/formulas/function.hpp>

namespace gemel {

// One summand of a log density, with the arguments I that it depends on and its partial for each.
// A term that depends on data alone is dropped under propto, and one that depends on scalars alone
// is computed once a call.
template <class Point, std::size_t... I>
struct Term {
  static constexpr ArgSet arguments = (0U | ... | (1U << I));
  Point point;

  // Entry 0 is the value, and entry i + 1 the partial for argument i.
  template <std::size_t entry>
  GEMEL_INLINE auto at() const {
    if constexpr (entry == 0) {
      return get<0>(point);
    } else if constexpr (contains(arguments, entry - 1)) {
      return get<(std::size_t{I < entry} + ...)>(point);
    } else {
      return no_partial;
    }
  }
};

// List I in ascending order.
template <std::size_t... I, Lane Value, Lane... Partial>
  requires(sizeof...(I) == sizeof...(Partial))
GEMEL_INLINE auto term(const Value& value, const Partial&... partial) {
  return Term<Bundle<Value, Partial...>, I...>{bundle(value, partial...)};
}

// The same from a bundle, such as one that branch returned.
template <std::size_t... I, class... T>
GEMEL_INLINE auto term(const Bundle<T...>& point) {
  return unpack([](const auto&... member) { return term<I...>(member...); }, point);
}

// A term whose value is -log(1 + odds), with odds >= 0, and whose partials are in another term. A
// sum over many elements can multiply the factors together, and take one log. At most one a
// density.
template <class Value, class Odds, std::size_t... I>
struct LogOfOddsTerm {
  static constexpr ArgSet arguments = (0U | ... | (1U << I));
  Bundle<Value, Odds> point;

  template <std::size_t entry>
  GEMEL_INLINE auto at() const {
    if constexpr (entry == 0) {
      return get<0>(point);
    } else {
      return no_partial;
    }
  }
  GEMEL_INLINE auto odds() const { return get<1>(point); }
};

template <std::size_t... I, Lane Value, Lane Odds>
GEMEL_INLINE auto log_of_odds_term(const Value& value, const Odds& odds) {
  return LogOfOddsTerm<Value, Odds, I...>{bundle(value, odds)};
}

template <class... T>
GEMEL_INLINE auto terms(const T&... each) {
  return bundle(each...);
}

// Zeroes a point's partials where the mask holds.
auto flat_where(const auto& mask, const auto& point) {
  return unpack(
      [&](const auto& value, const auto&... partial) {
        return bundle(select(mask, primal(value), value), select(mask, 0.0, partial)...);
      },
      point);
}

auto flat_if_impossible(const auto& point) { return flat_where(get<0>(point) == -inf, point); }

// A term whose partials are left to the term that has every argument, which is kept whenever a
// partial is wanted. There they can be combined without cancelling, or zeroed outside the support.
template <std::size_t... I>
GEMEL_INLINE auto value_term(const auto& value) {
  return term<I...>(value, (void(I), no_partial)...);
}

}  // namespace gemel
