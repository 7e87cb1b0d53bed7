// From complex values to their real and imaginary parts, and back.
#pragma once

#include <stan/math/names/checks.hpp>
#include <stan/math/names/complex/holomorphic.hpp>
#include <stan/math/names/functions/circular.hpp>
#include <stan/math/names/functions/power.hpp>
#include <stan/math/names/values.hpp>

#include <cmath>

namespace gemel::cx {

template <class First, class... Rest>
const auto& first_matrix(const First& first, const Rest&... rest) {
  if constexpr (MatrixLike<First>) {
    return first;
  } else {
    return first_matrix(rest...);
  }
}

template <class T>
auto element(const T& x, Index i, Index j) {
  if constexpr (Number<T>) {
    return x;
  } else {
    return x.coeff(i, j);
  }
}

// f of each element, for scalars, matrices and arrays of them. A scalar meets every element.
template <class F, class... Args>
auto map(const char* function, const F& f, const Args&... args) {
  if constexpr ((Number<Args> && ...)) {
    return f(args...);
  } else if constexpr ((Array<Args> || ...)) {
    return map_outer(
        function, [&](const auto&... inner) { return cx::map(function, f, inner...); }, args...);
  } else {
    const auto& shape = first_matrix(args...);
    (stan::math::check_matching_dims(function, "One argument", shape, "another", args), ...);
    using Element = decltype(f(std::declval<ScalarOf<Args>>()...));
    auto result = container_like<Bare<decltype(shape)>, Element>(shape.rows(), shape.cols());
    [&](const auto&... x) {
      for (Index j = 0; j < result.cols(); ++j) {
        for (Index i = 0; i < result.rows(); ++i) {
          result.coeffRef(i, j) = f(element(x, i, j)...);
        }
      }
    }(stan::math::to_ref(args)...);
    return result;
  }
}

// Function objects, so that callers with the same types share one instantiation of `map`.
inline constexpr auto take_real = [](const auto& z) { return real_part(z); };
inline constexpr auto take_imag = [](const auto& z) { return imag_part(z); };
inline constexpr auto join_parts = []<class A, class B>(const A& re, const B& im) {
  return Result<A, B>(peel<0>(re), peel<0>(im));
};

}  // namespace gemel::cx

namespace stan::math {

inline std::complex<double> to_complex() { return {}; }

auto to_complex(const gemel::Reals auto& re, const gemel::Reals auto& im) {
  return gemel::cx::map("to_complex", gemel::cx::join_parts, re, im);
}

auto to_complex(const gemel::Reals auto& re) { return to_complex(re, 0.0); }

auto get_real(const auto& z) { return gemel::cx::map("get_real", gemel::cx::take_real, z); }

auto get_imag(const auto& z) { return gemel::cx::map("get_imag", gemel::cx::take_imag, z); }

template <gemel::Complexes T>
auto value_of(T&& z) {
  return to_complex(value_of(get_real(z)), value_of(get_imag(z)));
}

auto conj(const gemel::Complexes auto& z) {
  return gemel::cx::map("conj", []<class Z>(const Z& x) { return Z(x.real(), -x.imag()); }, z);
}

auto abs(const gemel::Complexes auto& z) {
  return gemel::cx::map("abs", [](const auto& x) { return math::hypot(x.real(), x.imag()); }, z);
}

auto arg(const gemel::Complex auto& z) { return math::atan2(z.imag(), z.real()); }

auto norm(const gemel::Complex auto& z) { return z.real() * z.real() + z.imag() * z.imag(); }

template <gemel::Complex Z>
Z proj(const Z& z) {
  const std::complex<double> plain = gemel::cx::plain_complex(z);
  return std::isinf(plain.real()) || std::isinf(plain.imag()) ? Z(std::proj(plain)) : z;
}

auto polar(const gemel::Real auto& r, const gemel::Real auto& theta) {
  return to_complex(r * math::cos(theta), r * math::sin(theta));
}

template <class A, class B>
  requires gemel::cx::Operands<A, B>
int logical_eq(const A& a, const B& b) {
  return gemel::cx::plain_complex(a) == gemel::cx::plain_complex(b);
}

template <class A, class B>
  requires gemel::cx::Operands<A, B>
int logical_neq(const A& a, const B& b) {
  return !logical_eq(a, b);
}

}  // namespace stan::math

namespace gemel::cx {

// A real function that is linear in all its arguments together, applied to complex ones.
auto by_parts(const auto& f, const auto&... z) {
  return stan::math::to_complex(f(stan::math::get_real(z)...), f(stan::math::get_imag(z)...));
}

}  // namespace gemel::cx
