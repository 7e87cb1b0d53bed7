// Applies an element's rules on any lane, and words a failure on the host.
#pragma once

#include <stan/math/formulas/element.hpp>

#include <array>
#include <cstddef>
#include <string>

namespace gemel {
namespace detail {

// Rule J of argument I.
template <class E, std::size_t I, std::size_t J>
struct RuleAt {
  static constexpr auto rule = get<J>(get<I>(E::arguments).rules);
  static constexpr std::size_t other = rule.other < 0 ? I : rule.other;
  static constexpr std::size_t addend = rule.addend < 0 ? I : rule.addend;
  static constexpr ArgSet arguments = (1U << I) | (1U << other) | (1U << addend);

  GEMEL_INLINE static auto bound(const auto& x) {
    if constexpr (rule.addend < 0) {
      return get<other>(x);
    } else {
      return get<other>(x) + get<addend>(x);
    }
  }

  template <Part part>
  GEMEL_INLINE static auto holds(const auto& x) {
    if constexpr (!part.has(arguments)) {
      return true;
    } else if constexpr (rule.other < 0) {
      return rule.test(get<I>(x));
    } else {
      return rule.test(get<I>(x), bound(x));
    }
  }
};

template <class E, std::size_t I>
inline constexpr std::size_t rule_count = decltype(get<I>(E::arguments).rules)::size;

template <class E, Part part, std::size_t I>
GEMEL_INLINE auto argument_holds(const auto& x) {
  return with_indices<rule_count<E, I>>(
      [&](auto... j) { return (RuleAt<E, I, j>::template holds<part>(x) && ...); });
}

}  // namespace detail

// The mask of the elements that meet every rule in `part`.
template <class E, Part part = Part{}>
GEMEL_INLINE auto rules_hold(const auto&... x) {
  const auto all = bundle(x...);
  return with_indices<sizeof...(x)>(
      [&](auto... i) { return (detail::argument_holds<E, part, i>(all) && ...); });
}

// Throws for the first rule that the element at `index` breaks, taking the rules on scalars first.
// If it breaks none, the fault was a NaN result. An index of -1 stands for no element.
template <class E>
[[noreturn, gnu::cold, gnu::noinline]] void reject_element(
    const char* function, ArgSet vectors, std::ptrdiff_t index,
    std::array<double, decltype(E::arguments)::size> values) {
  constexpr std::size_t arity = decltype(E::arguments)::size;
  const auto x = with_indices<arity>([&](auto... i) { return bundle(values[i]...); });
  for (int pass = 0; pass < (index < 0 ? 1 : 2); ++pass) {
    for_indices<arity>([&](auto i) {
      for_indices<detail::rule_count<E, i>>([&](auto j) {
        using At = detail::RuleAt<E, decltype(i)::value, j>;
        if (Part{vectors, pass == 0}.has(At::arguments) && !At::template holds<Part{}>(x)) {
          reject_value(function, get<i>(E::arguments).name, {contains(vectors, i) ? index : -1},
                       values[i], At::rule.wording, At::bound(x));
        }
      });
    });
  }
  reject_result(function, {vectors == 0 ? -1 : index}, values.data(), arity);
}

namespace detail {

// NaN in place of an argument that varies by element, where a rule is broken.
template <Part part, std::size_t I>
GEMEL_INLINE auto blanked(const auto& valid, const auto& x) {
  if constexpr (part.has(1U << I)) {
    return select(valid, x, nan);
  } else {
    return x;
  }
}

}  // namespace detail

// Checks and evaluates `part` of an element. Returns the mask of the elements that passed, and
// the value with its partials.
template <class E, Use use, Part part = Part{}>
GEMEL_INLINE auto checked(const auto&... x) {
  const auto valid = rules_hold<E, part>(x...);
  const auto point = with_indices<sizeof...(x)>([&](auto... i) {
    // Outside its domain a series may run to its cap. NaN ends it at once.
    if constexpr (requires { requires E::may_loop; }) {
      return E::template at<use, part>(detail::blanked<part, i>(valid, x)...);
    } else {
      return E::template at<use, part>(x...);
    }
  });
  return bundle(valid && E::accepts(get<0>(point), x...), point);
}

}  // namespace gemel
