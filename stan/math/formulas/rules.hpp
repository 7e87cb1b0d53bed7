// What a formula asks of its arguments. A rule carries both its test and its wording.
#pragma once

#include <stan/math/formulas/constants.hpp>
#include <stan/math/lanes/bundle.hpp>

namespace gemel {

// The test takes the argument, then a bound if there is one: the argument numbered `other`, plus
// that numbered `addend`. In the wording, which follows "must be", "{}" stands for the bound.
template <class Test>
struct Rule {
  const char* wording;
  Test test;
  int other = -1;
  int addend = -1;
};

template <class Test>
Rule(const char*, Test, int = -1, int = -1) -> Rule<Test>;

template <class... Rules>
struct Arg {
  const char* name;
  Bundle<Rules...> rules;

  constexpr explicit Arg(const char* label, Rules... all) : name(label), rules(bundle(all...)) {}
};

inline constexpr Rule not_nan{"a number", [](auto x) { return x <= inf; }};
inline constexpr Rule finite{"finite", [](auto x) { return x > -inf && x < inf; }};
inline constexpr Rule below_infinity{"less than infinity", [](auto x) { return x < inf; }};
inline constexpr Rule positive{"positive", [](auto x) { return x > 0; }};
inline constexpr Rule positive_finite{"positive finite", [](auto x) { return x > 0 && x < inf; }};
inline constexpr Rule nonnegative{"nonnegative", [](auto x) { return x >= 0; }};
inline constexpr Rule nonnegative_finite{"nonnegative finite",
                                         [](auto x) { return x >= 0 && x < inf; }};
inline constexpr Rule probability{"in the interval [0, 1]",
                                  [](auto x) { return x >= 0 && x <= 1; }};
inline constexpr Rule inner_probability{"in the interval (0, 1)",
                                        [](auto x) { return x > 0 && x < 1; }};
inline constexpr Rule from_minus_one{"greater than or equal to -1", [](auto x) { return x >= -1; }};

// For functions, which pass NaN through where a distribution would reject it.
template <class Test>
constexpr auto or_nan(Rule<Test> rule) {
  return Rule{rule.wording, [](auto... x) { return Test{}(x...) || (!(x <= inf) || ...); },
              rule.other, rule.addend};
}

template <int other>
inline constexpr Rule at_most{"less than or equal to {}",
                              [](auto x, auto bound) { return x <= bound; }, other};

template <int other>
inline constexpr Rule at_least{"greater than or equal to {}",
                               [](auto x, auto bound) { return x >= bound; }, other};

template <int other>
inline constexpr Rule above{"greater than {}", [](auto x, auto bound) { return x > bound; }, other};

}  // namespace gemel
