// Stan's names for functions made of constant or linear pieces.
#pragma once

#include <stan/math/cpu/choose.hpp>
#include <stan/math/formulas/functions/piecewise.hpp>
#include <stan/math/names/bind.hpp>

#include <limits>
#include <utility>

namespace gemel {

// The function F, whose result is one of its arguments. A var that is only passed on needs no entry
// on the tape.
template <class F, class X, class Y>
auto one_of_two(const char* function, const X& x, const Y& y) {
  if constexpr (Var<X> && Var<Y>) {
    return F::takes_first(x.val(), y.val()) ? x : y;
  } else if constexpr (host::MatrixOfVars<X> && host::MatrixOfVars<Y>) {
    return host::choose_vars<F>(function, x, y);
  } else {
    return elementwise<F>(function, x, y);
  }
}

}  // namespace gemel

namespace stan::math {

template <gemel::Reals T>
auto abs(const T& x) {
  if constexpr (gemel::Integer<T>) {
    if (std::cmp_equal(+x, std::numeric_limits<int>::min())) {
      gemel::reject_value("abs", "x", {}, x, "greater than -2147483648");
    }
    return x < 0 ? -x : x;
  } else if constexpr (gemel::Array<T> && gemel::Integer<gemel::ScalarOf<T>>) {
    return gemel::map_outer("abs", [](const auto& inner) { return math::abs(inner); }, x);
  } else {
    return gemel::elementwise<gemel::Abs>("abs", x);
  }
}

auto floor(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Floor>("floor", x); }

auto ceil(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Ceil>("ceil", x); }

auto trunc(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Trunc>("trunc", x); }

auto round(const gemel::Reals auto& x) { return gemel::elementwise<gemel::Round>("round", x); }

auto fmin(const gemel::Reals auto& x, const gemel::Reals auto& y) {
  return gemel::one_of_two<gemel::Fmin>("fmin", x, y);
}

auto fmax(const gemel::Reals auto& x, const gemel::Reals auto& y) {
  return gemel::one_of_two<gemel::Fmax>("fmax", x, y);
}

auto fdim(const gemel::Reals auto& x, const gemel::Reals auto& y) {
  return gemel::elementwise<gemel::Fdim>("fdim", x, y);
}

auto fmod(const gemel::Reals auto& x, const gemel::Reals auto& y) {
  return gemel::elementwise<gemel::Fmod>("fmod", x, y);
}

double step(const gemel::Real auto& x) { return gemel::plain_value(x) < 0 ? 0 : 1; }

int int_step(const gemel::Real auto& x) { return gemel::plain_value(x) > 0 ? 1 : 0; }

template <gemel::Reals T>
auto to_int(const T& x) {
  if constexpr (gemel::Array<T>) {
    return gemel::map_outer("to_int", [](const auto& inner) { return math::to_int(inner); }, x);
  } else {
    using Limits = std::numeric_limits<int>;
    const double value = gemel::plain_value(x);
    if (!(value > Limits::min() - 1.0 && value < Limits::max() + 1.0)) {
      gemel::reject_value("to_int", "x", {}, value, "in the interval [-2147483648, 2147483647]");
    }
    return static_cast<int>(value);
  }
}

}  // namespace stan::math
