// The driver for a holomorphic function of scalars, with the arithmetic that rests on it.
//
// A function has `value(z...)` for data, and `slope<i>(w, z...)`: its complex derivative with
// respect to argument i, given its value w. A slope is taken one level of autodiff down, so it
// serves reverse mode, forward mode and their nestings.
#pragma once

#include <stan/math/names/complex/number.hpp>

#include <tuple>

namespace gemel::cx {

template <class Z, class S>
concept VariesAs = std::is_same_v<Part<Z>, S>;

// z without the outermost level of S.
template <class S, Number Z>
auto lowered(const Z& z) {
  if constexpr (!VariesAs<Z, S>) {
    return z;
  } else if constexpr (Complex<Z>) {
    return std::complex<Bare<decltype(z.real().val())>>(z.real().val(), z.imag().val());
  } else {
    return Bare<decltype(z.val())>(z.val());
  }
}

template <Number Z>
auto tangent_of(const Z& z) {
  if constexpr (Complex<Z>) {
    return std::complex<typename Part<Z>::Scalar>(z.real().d_, z.imag().d_);
  } else {
    return z.d_;
  }
}

// The edges from z to the real part of slope * z.
template <Number Z>
auto real_inputs(const Z& z, std::complex<double> slope) {
  if constexpr (!VariesAs<Z, var>) {
    return std::tuple();
  } else if constexpr (Complex<Z>) {
    return std::tuple(z.real().times(slope.real()), z.imag().times(-slope.imag()));
  } else {
    return std::tuple(z.times(slope.real()));
  }
}

// i z, which keeps the signs of zeros and so the side of a branch cut.
template <Complex Z>
Z quarter_turn(const Z& z) {
  return {-z.imag(), z.real()};
}

template <class F, Number... Z>
Result<Z...> holomorphic(const Z&... z) {
  using S = Part<Z...>;
  if constexpr (Arithmetic<S>) {
    return F::value(z...);
  } else {
    const auto w = holomorphic<F>(lowered<S>(z)...);
    const auto slope = [&](auto i) {
      if constexpr (VariesAs<std::tuple_element_t<i, std::tuple<Z...>>, S>) {
        return F::template slope<i>(w, lowered<S>(z)...);
      } else {
        return 0.0;
      }
    };
    return with_indices<sizeof...(Z)>([&](auto... i) -> Result<Z...> {
      if constexpr (Var<S>) {
        const std::array<std::complex<double>, sizeof...(Z)> slopes{plain_complex(slope(i))...};
        const auto part = [](double value, const auto&... inputs) {
          return std::apply([&](auto... input) { return var::made_from(value, input...); },
                            std::tuple_cat(inputs...));
        };
        return {part(w.real(), real_inputs(z, slopes[i])...),
                part(w.imag(), real_inputs(z, -quarter_turn(slopes[i]))...)};
      } else {
        Bare<decltype(w)> tangent(0.0, 0.0);
        const auto add = [&]<class X>(const X& x, const auto& factor) {
          if constexpr (VariesAs<X, S>) {
            tangent += holomorphic<Product>(factor, tangent_of(x));
          }
        };
        (add(z, slope(i)), ...);
        return {S(w.real(), tangent.real()), S(w.imag(), tangent.imag())};
      }
    });
  }
}

struct Product {
  static auto value(const auto& a, const auto& b) { return peel<0>(a) * peel<0>(b); }

  template <std::size_t i>
  static auto slope(const auto&, const auto& a, const auto& b) {
    return std::get<1 - i>(std::tie(a, b));
  }
};

struct Quotient {
  static auto value(const auto& a, const auto& b) { return peel<0>(a) / peel<0>(b); }

  template <std::size_t i>
  static auto slope(const auto& w, const auto&, const auto& b) {
    if constexpr (i == 0) {
      return holomorphic<Quotient>(1.0, b);
    } else {
      return -holomorphic<Quotient>(w, b);
    }
  }
};

template <class A, class B>
concept Operands = (Complex<A> && Number<B>) || (Real<A> && Complex<B>);

}  // namespace gemel::cx

// For mixed types. The standard library's operators are more specialised, and take the rest.
namespace stan::math {

template <class A, class B>
  requires gemel::cx::Operands<A, B>
gemel::cx::Result<A, B> operator+(const A& a, const B& b) {
  if constexpr (gemel::Complex<A>) {
    return gemel::cx::Result<A, B>(a) += b;
  } else {
    return gemel::cx::Result<A, B>(b) += a;
  }
}

template <class A, class B>
  requires gemel::cx::Operands<A, B>
gemel::cx::Result<A, B> operator-(const A& a, const B& b) {
  if constexpr (gemel::Complex<A>) {
    return gemel::cx::Result<A, B>(a) -= b;
  } else {
    return gemel::cx::Result<A, B>(-b) += a;
  }
}

template <class A, class B>
  requires gemel::cx::Operands<A, B>
gemel::cx::Result<A, B> operator*(const A& a, const B& b) {
  return gemel::cx::holomorphic<gemel::cx::Product>(a, b);
}

template <class A, class B>
  requires gemel::cx::Operands<A, B>
gemel::cx::Result<A, B> operator/(const A& a, const B& b) {
  return gemel::cx::holomorphic<gemel::cx::Quotient>(a, b);
}

}  // namespace stan::math

namespace gemel::cx {

using stan::math::operator+;
using stan::math::operator-;
using stan::math::operator*;
using stan::math::operator/;

}  // namespace gemel::cx
