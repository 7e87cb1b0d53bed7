// The forward-mode lane: a value and one directional derivative.
#pragma once

#include <stan/math/lanes/lane.hpp>

namespace stan::math {

template <class T>
struct fvar {
  using Scalar = T;

  T val_{0.0};
  T d_{0.0};

  constexpr fvar() = default;
  constexpr fvar(const T& value, const T& tangent) : val_(value), d_(tangent) {}

  template <class V>
    requires std::is_convertible_v<V, T>
  constexpr fvar(const V& value) : val_(value) {}  // NOLINT(google-explicit-constructor)

  constexpr const T& val() const { return val_; }
  constexpr const T& d() const { return d_; }
  constexpr const T& tangent() const { return d_; }

  fvar& operator+=(const auto& x) { return *this = *this + x; }
  fvar& operator-=(const auto& x) { return *this = *this - x; }
  fvar& operator*=(const auto& x) { return *this = *this * x; }
  fvar& operator/=(const auto& x) { return *this = *this / x; }
};

}  // namespace stan::math

namespace gemel {

template <class V, class D>
GEMEL_INLINE constexpr auto dual(const V& value, const D& tangent) {
  using T = Common<V, D>;
  return Dual<T>(widen<T>(value), widen<T>(tangent));
}

template <class A, class B>
concept DualOperands = (dual_depth<A, B> > 0) && Lane<A> && Lane<B>;

}  // namespace gemel

namespace stan::math {

template <class T>
inline auto operator-(const fvar<T>& a) {
  return fvar<T>(-a.val_, -a.d_);
}

template <class T>
inline auto operator+(const fvar<T>& a) {
  return a;
}

template <class A, class B>
  requires gemel::DualOperands<A, B>
inline auto operator+(const A& a, const B& b) {
  if constexpr (gemel::dual_depth<A> == gemel::dual_depth<B>) {
    return gemel::dual(a.val_ + b.val_, a.d_ + b.d_);
  } else if constexpr (gemel::dual_depth<A> > gemel::dual_depth<B>) {
    return gemel::dual(a.val_ + b, a.d_);
  } else {
    return gemel::dual(a + b.val_, b.d_);
  }
}

template <class A, class B>
  requires gemel::DualOperands<A, B>
inline auto operator-(const A& a, const B& b) {
  return a + -gemel::peel<0>(b);
}

template <class A, class B>
  requires gemel::DualOperands<A, B>
inline auto operator*(const A& a, const B& b) {
  if constexpr (gemel::dual_depth<A> == gemel::dual_depth<B>) {
    return gemel::dual(a.val_ * b.val_, a.d_ * b.val_ + a.val_ * b.d_);
  } else if constexpr (gemel::dual_depth<A> > gemel::dual_depth<B>) {
    return gemel::dual(a.val_ * b, a.d_ * b);
  } else {
    return gemel::dual(a * b.val_, a * b.d_);
  }
}

template <class A, class B>
  requires gemel::DualOperands<A, B>
inline auto operator/(const A& a, const B& b) {
  if constexpr (gemel::dual_depth<A> == gemel::dual_depth<B>) {
    const auto ratio = a.val_ / b.val_;
    return gemel::dual(ratio, (a.d_ - ratio * b.d_) / b.val_);
  } else if constexpr (gemel::dual_depth<A> > gemel::dual_depth<B>) {
    return gemel::dual(a.val_ / b, a.d_ / b);
  } else {
    const auto ratio = a / b.val_;
    return gemel::dual(ratio, -ratio * b.d_ / b.val_);
  }
}

// Comparisons look at values alone, and give the base lane's mask.
template <class A, class B>
  requires gemel::DualOperands<A, B>
inline auto operator<(const A& a, const B& b) {
  return gemel::primal(a) < gemel::primal(b);
}

template <class A, class B>
  requires gemel::DualOperands<A, B>
inline auto operator<=(const A& a, const B& b) {
  return gemel::primal(a) <= gemel::primal(b);
}

template <class A, class B>
  requires gemel::DualOperands<A, B>
inline auto operator>(const A& a, const B& b) {
  return gemel::primal(a) > gemel::primal(b);
}

template <class A, class B>
  requires gemel::DualOperands<A, B>
inline auto operator>=(const A& a, const B& b) {
  return gemel::primal(a) >= gemel::primal(b);
}

template <class A, class B>
  requires gemel::DualOperands<A, B>
inline auto operator==(const A& a, const B& b) {
  return gemel::primal(a) == gemel::primal(b);
}

template <class A, class B>
  requires gemel::DualOperands<A, B>
inline auto operator!=(const A& a, const B& b) {
  return gemel::primal(a) != gemel::primal(b);
}

}  // namespace stan::math
