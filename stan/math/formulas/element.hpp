// What drivers see of a formula: one element's rules, value and partials.
//
// An element E has `arguments`; at<use, part>(x...), which returns a bundle of the value and a
// partial for each argument; accepts(value, x...), which is false for a NaN that is an error; and
// `may_loop`, if its formula can run long.
#pragma once

#include <stan/math/formulas/distribution.hpp>
#include <stan/math/formulas/functions/power.hpp>
#include <stan/math/support/error.hpp>

#include <array>
#include <cstddef>

namespace gemel {

// Splits a formula into what is done once a call and what is done for each element.
struct Part {
  ArgSet vectors = 0;
  bool once = true;

  constexpr bool has(ArgSet arguments) const { return ((arguments & vectors) == 0) == once; }
};

constexpr Part once_a_call(ArgSet vectors) { return {vectors, true}; }
constexpr Part each_element(ArgSet vectors) { return {vectors, false}; }

template <class F, std::size_t arity>
constexpr auto arguments_of() {
  if constexpr (requires { F::arguments; }) {
    static_assert(decltype(F::arguments)::size == arity, "wrong number of arguments");
    return F::arguments;
  } else {
    constexpr std::array names{"First argument", "Second argument", "Third argument",
                               "Fourth argument", "Fifth argument"};
    return with_indices<arity>([&](auto... i) { return bundle(Arg<>{names[i]}...); });
  }
}

// An element that cannot be split belongs to the part that has all of its arguments.
template <Part part, class Evaluate, class... X>
GEMEL_INLINE auto whole_or_nothing(Evaluate evaluate, const X&... x) {
  if constexpr (part.has(~ArgSet{0})) {
    return evaluate(x...);
  } else {
    return bundle(no_partial, (void(x), no_partial)...);
  }
}

template <class F, std::size_t arity>
struct FunctionElement {
  static constexpr auto arguments = arguments_of<F, arity>();
  static constexpr bool may_loop = requires { requires F::iterative; };
  // Whether the partial for each of the first two arguments is the other.
  static constexpr bool is_product = requires { requires F::is_product; };

  GEMEL_INLINE static auto accepts(const auto& value, const auto&... x) {
    if constexpr (may_loop) {
      return value <= inf || (!(x <= inf) || ...);
    } else {
      return true;
    }
  }

  template <Use use, Part part = Part{}>
  GEMEL_INLINE static auto at(const auto&... x) {
    return whole_or_nothing<part>([](const auto&... y) { return value_and_partials<F, use>(y...); },
                                  x...);
  }
};

struct NeverNan {
  GEMEL_INLINE static auto accepts(const auto& value, const auto&...) { return value <= inf; }
};

template <class D>
struct DensityElement : NeverNan {
  static constexpr auto arguments = D::arguments;
  static constexpr bool may_loop = requires { requires D::iterative; };

  template <Use use, class... X>
  GEMEL_INLINE static auto all_terms(const X&... x) {
    if constexpr (requires { &D::template lpdf<use, X...>; }) {
      return D::template lpdf<use>(x...);
    } else {
      return D::lpdf(x...);
    }
  }

  template <Use use, Part part, class T>
  static constexpr bool counts =
      (!use.propto || (T::arguments & use.wanted) != 0) && part.has(T::arguments);

  template <Use use, Part part, std::size_t entry, class T>
  GEMEL_INLINE static auto share(const T& term) {
    if constexpr (counts<use, part, T> && !(use.leaves_logs && requires { term.odds(); })) {
      return term.template at<entry>();
    } else {
      return no_partial;
    }
  }

  template <Use use, Part part, std::size_t entry, std::size_t... I, class... T>
  GEMEL_INLINE static auto total(const detail::Fields<std::index_sequence<I...>, T...>& terms) {
    return (share<use, part, entry>(get<I>(terms)) + ...);
  }

  template <Use use, Part part = Part{}>
  GEMEL_INLINE static auto at(const auto&... x) {
    const auto terms = all_terms<use>(x...);
    return with_indices<sizeof...(x) + 1>(
        [&](auto... entry) { return bundle(total<use, part, entry>(terms)...); });
  }

  // The value and odds that use.leaves_logs leaves out, if any. Such a term is listed last.
  template <Use use, Part part>
  GEMEL_INLINE static auto left_log(const auto&... x) {
    const auto terms = all_terms<use>(x...);
    const auto last = get<decltype(terms)::size - 1>(terms);
    if constexpr (counts<use, part, decltype(last)> && requires { last.odds(); }) {
      return last.point;
    }
  }
};

enum class Tail : bool { lower, upper };

constexpr Tail opposite(Tail tail) { return tail == Tail::lower ? Tail::upper : Tail::lower; }

// The sign of a tail's derivative with respect to the point where it ends.
constexpr double tail_sign(Tail tail) { return tail == Tail::lower ? 1.0 : -1.0; }

// Below this log, a probability is subnormal or nearly so.
inline constexpr double log_underflow = -650;

// Whether a probability p, from its log, and 1 - p both keep their relative accuracy.
auto has_exact_complement(const auto& log_p) { return log_p < -1e-3 && log_p > log_underflow; }

template <class D, Tail tail>
struct TailElement : NeverNan {
  static constexpr bool may_loop = true;
  static constexpr auto arguments = [] {
    if constexpr (requires { D::cdf_arguments; }) {
      return D::cdf_arguments;
    } else {
      return D::arguments;
    }
  }();

  template <Use use, class... X>
  GEMEL_INLINE static auto log_tail(const X&... x) {
    if constexpr (tail == Tail::lower) {
      if constexpr (requires { &D::template lcdf<use, X...>; }) {
        return D::template lcdf<use>(x...);
      } else {
        return D::lcdf(x...);
      }
    } else if constexpr (requires { &D::template lccdf<use, X...>; }) {
      return D::template lccdf<use>(x...);
    } else {
      return D::lccdf(x...);
    }
  }

  // Whether use.leaves_logs adds a last member to the point: odds whose log1p its value lacks.
  static constexpr bool appends_odds =
      tail == Tail::lower && requires { requires D::has_simple_lccdf; };

  // The upper tail gives the odds against the lower one, and the partials, with no log.
  template <Use use>
  GEMEL_INLINE static auto with_odds(const auto&... x) {
    const auto upper = TailElement<D, Tail::upper>::template log_tail<use>(x...);
    return with_indices<sizeof...(x)>([&](auto... i) {
      return branch(
          has_exact_complement(get<0>(upper)),
          [&] {
            const auto survival = exp(get<0>(upper));
            const auto odds = survival / (1 - survival);
            return bundle(0.0, -odds * get<i + 1>(upper)..., odds);
          },
          [&] {
            const auto lower = log_tail<use>(x...);
            return bundle(get<0>(lower), get<i + 1>(lower)..., 0.0);
          });
    });
  }

  template <Use use, Part part = Part{}>
  GEMEL_INLINE static auto at(const auto&... x) {
    if constexpr (use.leaves_logs && appends_odds) {
      return with_odds<use>(x...);
    } else {
      return whole_or_nothing<part>([](const auto&... y) { return log_tail<use>(y...); }, x...);
    }
  }

  // The value and odds that use.leaves_logs leaves out, for a tail that is 1 / (1 + odds).
  template <Use use, Part>
  GEMEL_INLINE static auto left_log(const auto&... x) {
    if constexpr (requires { D::odds_against(tail == Tail::lower, x...); }) {
      return bundle(get<0>(log_tail<use>(x...)), D::odds_against(tail == Tail::lower, x...));
    }
  }
};

// Joins the parts of a density again, for a driver that keeps each element's own result.
template <class E>
struct WholeElement : E {
  template <Use use, Part part = Part{}>
  GEMEL_INLINE static auto at(const auto&... x) {
    return whole_or_nothing<part>([](const auto&... y) { return E::template at<use>(y...); }, x...);
  }
};

}  // namespace gemel
