// Stan's arithmetic operators, as stanc calls them for complex containers.
#pragma once

#include <stan/math/names/complex/parts.hpp>
#include <stan/math/names/functions/operators.hpp>

namespace gemel::cx {

// A real function that is linear in each of two arguments, applied to complex ones.
auto bilinear(const auto& f, const auto& a, const auto& b) {
  using namespace stan::math;
  // A real factor has no imaginary zeros, which an infinity would turn to NaN.
  if constexpr (!Complexes<Bare<decltype(a)>>) {
    return to_complex(f(get_real(a), get_real(b)), f(get_real(a), get_imag(b)));
  } else if constexpr (!Complexes<Bare<decltype(b)>>) {
    return to_complex(f(get_real(a), get_real(b)), f(get_imag(a), get_real(b)));
  } else {
    const auto a_re = get_real(a);
    const auto a_im = get_imag(a);
    const auto b_re = get_real(b);
    const auto b_im = get_imag(b);
    return to_complex(subtract(f(a_re, b_re), f(a_im, b_im)), add(f(a_re, b_im), f(a_im, b_re)));
  }
}

}  // namespace gemel::cx

namespace stan::math {

template <class X, class Y>
  requires gemel::SomeComplex<X, Y>
auto add(const X& x, const Y& y) {
  return gemel::cx::map("add", [](const auto& a, const auto& b) { return a + b; }, x, y);
}

template <class X, class Y>
  requires gemel::SomeComplex<X, Y>
auto subtract(const X& x, const Y& y) {
  return gemel::cx::map("subtract", [](const auto& a, const auto& b) { return a - b; }, x, y);
}

template <class X, class Y>
  requires gemel::SomeComplex<X, Y>
auto elt_multiply(const X& x, const Y& y) {
  return gemel::cx::map("elt_multiply", [](const auto& a, const auto& b) { return a * b; }, x, y);
}

template <class X, class Y>
  requires gemel::SomeComplex<X, Y>
auto elt_divide(const X& x, const Y& y) {
  return gemel::cx::map("elt_divide", [](const auto& a, const auto& b) { return a / b; }, x, y);
}

template <class X, class Y>
  requires gemel::SomeComplex<X, Y>
auto divide(const X& x, const Y& y) {
  return elt_divide(x, y);
}

template <class X, class Y>
  requires gemel::SomeComplex<X, Y>
auto multiply(const X& x, const Y& y) {
  if constexpr (gemel::Number<X> || gemel::Number<Y>) {
    return elt_multiply(x, y);
  } else {
    return gemel::cx::bilinear(
        [](const auto&... parts) { return gemel::host::product("multiply", parts...); }, x, y);
  }
}

auto minus(const gemel::Complexes auto& x) {
  return gemel::cx::map("minus", [](const auto& z) { return -z; }, x);
}

template <gemel::Complexes X>
gemel::Plain<X> plus(const X& x) {
  return x;
}

}  // namespace stan::math
