// Stan's arithmetic operators, as stanc calls them for containers.
#pragma once

#include <stan/math/cpu/product.hpp>
#include <stan/math/formulas/functions/arithmetic.hpp>
#include <stan/math/names/bind.hpp>

namespace stan::math {

template <gemel::Reals X, gemel::Reals Y>
auto add(const X& x, const Y& y) {
  if constexpr (gemel::Real<X> && gemel::Real<Y>) {
    return x + y;
  } else {
    return gemel::elementwise<gemel::Add>("add", x, y);
  }
}

template <gemel::Reals X, gemel::Reals Y>
auto subtract(const X& x, const Y& y) {
  if constexpr (gemel::Real<X> && gemel::Real<Y>) {
    return x - y;
  } else {
    return gemel::elementwise<gemel::Subtract>("subtract", x, y);
  }
}

template <gemel::Reals X, gemel::Reals Y>
auto elt_multiply(const X& x, const Y& y) {
  if constexpr (gemel::Real<X> && gemel::Real<Y>) {
    return x * y;
  } else {
    return gemel::elementwise<gemel::Multiply>("elt_multiply", x, y);
  }
}

template <gemel::Reals X, gemel::Reals Y>
auto divide(const X& x, const Y& y) {
  if constexpr (gemel::Integer<X> && gemel::Integer<Y>) {
    if (y == 0 || (y == -1 && x == std::numeric_limits<X>::min())) {
      gemel::reject_value("divide", "Denominator", {}, y, "such that the quotient is an integer");
    }
    return x / y;
  } else {
    return gemel::elementwise<gemel::Divide>("divide", x, y);
  }
}

template <gemel::Reals X, gemel::Reals Y>
auto elt_divide(const X& x, const Y& y) {
  if constexpr (gemel::Real<X> && gemel::Real<Y>) {
    return divide(x, y);
  } else {
    return gemel::elementwise<gemel::Divide>("elt_divide", x, y);
  }
}

int modulus(gemel::Integer auto x, gemel::Integer auto y) {
  if (y == 0) {
    gemel::reject_value("modulus", "Divisor", {}, 0, "nonzero");
  }
  return y == -1 ? 0 : x % y;
}

template <gemel::Reals X>
auto minus(const X& x) {
  if constexpr (std::is_same_v<X, int>) {
    return gemel::checked_int("minus", -std::int64_t{x});
  } else if constexpr (gemel::Real<X>) {
    return -x;
  } else if constexpr (gemel::Array<X> && gemel::Integer<gemel::ScalarOf<X>>) {
    return gemel::map_outer("minus", [](const auto& element) { return minus(element); }, x);
  } else {
    return gemel::elementwise<gemel::Negate>("minus", x);
  }
}

template <gemel::Reals X>
gemel::Plain<X> plus(const X& x) {
  return x;
}

template <gemel::Reals X, gemel::Reals Y>
auto multiply(const X& x, const Y& y) {
  if constexpr (gemel::Real<X> || gemel::Real<Y>) {
    return elt_multiply(x, y);
  } else if constexpr (gemel::OnDevice<X> || gemel::OnDevice<Y>) {
    return gemel::drivers_for<X, Y>().product("multiply", x, y);
  } else {
    return gemel::host::product("multiply", x, y);
  }
}

auto fma(const gemel::Reals auto& x, const gemel::Reals auto& y, const gemel::Reals auto& z) {
  return gemel::elementwise<gemel::MultiplyAdd>("fma", x, y, z);
}

}  // namespace stan::math
