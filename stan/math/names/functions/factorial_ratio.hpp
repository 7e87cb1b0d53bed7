// Stan's names for binomial coefficients, and for rising and falling factorials.
#pragma once

#include <stan/math/formulas/functions/factorial_ratio.hpp>
#include <stan/math/names/bind.hpp>

namespace gemel {

// f of each pair of elements, for a function from ints to an int. f computes in doubles.
template <class X, class Y>
auto map_to_ints(const char* function, auto f, const X& x, const Y& y) {
  if constexpr (Integer<X> && Integer<Y>) {
    return checked_int(function, f(x, y));
  } else {
    return map_outer(
        function, [&](const auto&... inner) { return map_to_ints(function, f, inner...); }, x, y);
  }
}

template <int step, class X, class N>
auto stepped_factorial(const char* function, const X& x, const N& n) {
  const auto product = [&](const auto&... args) {
    return elementwise<SteppedFactorial<step>>(function, args...);
  };
  if constexpr (Integer<ScalarOf<X>> && !OnDevice<X> && !OnDevice<N>) {
    return map_to_ints(function, product, x, n);
  } else {
    return product(x, n);
  }
}

}  // namespace gemel

namespace stan::math {

auto lchoose(const gemel::Reals auto& n, const gemel::Reals auto& k) {
  return gemel::elementwise<gemel::Lchoose>("lchoose", n, k);
}

// What stanc writes for lchoose.
auto binomial_coefficient_log(const gemel::Reals auto& n, const gemel::Reals auto& k) {
  return lchoose(n, k);
}

auto choose(const gemel::Reals auto& n, const gemel::Reals auto& k) {
  return gemel::map_to_ints(
      "choose", [](int a, int b) { return gemel::elementwise<gemel::Choose>("choose", a, b); }, n,
      k);
}

auto log_rising_factorial(const gemel::Reals auto& x, const gemel::Reals auto& n) {
  return gemel::elementwise<gemel::LogRisingFactorial>("log_rising_factorial", x, n);
}

auto log_falling_factorial(const gemel::Reals auto& x, const gemel::Reals auto& n) {
  return gemel::elementwise<gemel::LogFallingFactorial>("log_falling_factorial", x, n);
}

auto rising_factorial(const gemel::Reals auto& x, const gemel::Reals auto& n) {
  return gemel::stepped_factorial<1>("rising_factorial", x, n);
}

auto falling_factorial(const gemel::Reals auto& x, const gemel::Reals auto& n) {
  return gemel::stepped_factorial<-1>("falling_factorial", x, n);
}

}  // namespace stan::math
