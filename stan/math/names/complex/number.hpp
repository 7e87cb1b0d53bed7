// std::complex of a var or an fvar, and how it meets other scalars.
#pragma once

#include <stan/math/cpu/scalar.hpp>

#include <complex>

namespace gemel {

template <class T>
concept Number = Real<T> || Complex<T>;

// A complex scalar, or any container of them.
template <class T>
concept Complexes = Complex<ScalarOf<T>>;

// Real or complex arguments, of which at least one is complex.
template <class... T>
concept SomeComplex = (Complexes<T> || ...) && (Number<ScalarOf<T>> && ...);

}  // namespace gemel

namespace gemel::cx {

template <Number Z>
auto real_part(const Z& z) {
  if constexpr (Complex<Z>) {
    return z.real();
  } else {
    return peel<0>(z);
  }
}

template <Number Z>
auto imag_part(const Z& z) {
  if constexpr (Complex<Z>) {
    return z.imag();
  } else {
    return 0.0;
  }
}

// The complex scalar that holds any element of these, and the type of its parts.
template <class... T>
using Part = Common<decltype(real_part(std::declval<ScalarOf<T>>()))...>;
template <class... T>
using Result = std::complex<Part<T...>>;

std::complex<double> plain_complex(const Number auto& z) {
  return {plain_value(real_part(z)), plain_value(imag_part(z))};
}

struct Product;
struct Quotient;

template <class F, Number... Z>
Result<Z...> holomorphic(const Z&... z);

// The primary template will not do: it takes T() for zero, and that is an unset var. The standard
// library's operators are built on the compound assignments here.
template <class T>
class Parts {
  using Self = std::complex<T>;

 public:
  using value_type = T;

  Parts() = default;
  Parts(const Real auto& re, const Real auto& im) : re_(widen<T>(re)), im_(widen<T>(im)) {}

  template <Number Z>
    requires std::is_same_v<Part<T, Z>, T>
  Parts(const Z& z) : Parts(real_part(z), imag_part(z)) {}  // NOLINT(google-explicit-constructor)

  T real() const { return re_; }
  T imag() const { return im_; }
  void real(const T& re) { re_ = re; }
  void imag(const T& im) { im_ = im; }

  template <Number Z>
  Self& operator+=(const Z& z) {
    re_ += real_part(z);
    if constexpr (Complex<Z>) {
      im_ += z.imag();
    }
    return self();
  }

  template <Number Z>
  Self& operator-=(const Z& z) {
    re_ -= real_part(z);
    if constexpr (Complex<Z>) {
      im_ -= z.imag();
    }
    return self();
  }

  Self& operator*=(const Number auto& z) { return self() = holomorphic<Product>(self(), z); }
  Self& operator/=(const Number auto& z) { return self() = holomorphic<Quotient>(self(), z); }

 private:
  Self& self() { return static_cast<Self&>(*this); }

  T re_;
  T im_;
};

}  // namespace gemel::cx

template <>
class std::complex<stan::math::var> : public gemel::cx::Parts<stan::math::var> {
 public:
  using Parts::Parts;
};

template <class T>
class std::complex<stan::math::fvar<T>> : public gemel::cx::Parts<stan::math::fvar<T>> {
 public:
  using gemel::cx::Parts<stan::math::fvar<T>>::Parts;
};

// These let data be assigned to a matrix of complex parameters.
namespace Eigen {

template <gemel::Active T, class Op>
struct ScalarBinaryOpTraits<std::complex<T>, double, Op> {
  using ReturnType = std::complex<T>;
};
template <gemel::Active T, class Op>
struct ScalarBinaryOpTraits<std::complex<T>, std::complex<double>, Op> {
  using ReturnType = std::complex<T>;
};

}  // namespace Eigen
