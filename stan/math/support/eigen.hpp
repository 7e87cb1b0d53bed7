// Eigen, set up for Gemel's scalars.
#pragma once

#ifdef STAN_OVERRIDE_EIGEN_ASSERT
#include <stdexcept>
#undef eigen_assert
#define eigen_assert(condition) \
  ((condition) ? void() : gemel::throw_eigen_assertion("Eigen assertion failed: " #condition))
namespace gemel {
[[noreturn]] inline void throw_eigen_assertion(const char* text) { throw std::domain_error(text); }
}  // namespace gemel
#endif

#if !defined(EIGEN_DENSEBASE_PLUGIN) && !defined(EIGEN_CORE_H)
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define EIGEN_DENSEBASE_PLUGIN <stan/math/support/eigen_plugin.inc>
#endif
namespace gemel {
template <class Derived>
struct EigenMembers;
}

#include <Eigen/Dense>

#include <stan/math/lanes/dual.hpp>
#include <stan/math/tape/var.hpp>

#include <limits>

namespace gemel::detail {

template <class T>
struct EigenTraits : Eigen::NumTraits<double> {
  using Real = T;
  using NonInteger = T;
  using Nested = T;
  using Literal = T;
  // As with doubles, the elements of a new matrix are unset.
  enum { RequireInitialization = 0, ReadCost = 2, AddCost = 8, MulCost = 8 };
};

}  // namespace gemel::detail

template <>
struct std::numeric_limits<stan::math::var> : std::numeric_limits<double> {};
template <class T>
struct std::numeric_limits<stan::math::fvar<T>> : std::numeric_limits<double> {};

namespace Eigen {

template <>
struct NumTraits<stan::math::var> : gemel::detail::EigenTraits<stan::math::var> {};
template <class T>
struct NumTraits<stan::math::fvar<T>> : gemel::detail::EigenTraits<stan::math::fvar<T>> {};

template <class Op>
struct ScalarBinaryOpTraits<stan::math::var, double, Op> {
  using ReturnType = stan::math::var;
};
template <class Op>
struct ScalarBinaryOpTraits<double, stan::math::var, Op> {
  using ReturnType = stan::math::var;
};
template <class T, class Op>
struct ScalarBinaryOpTraits<stan::math::fvar<T>, double, Op> {
  using ReturnType = stan::math::fvar<T>;
};
template <class T, class Op>
struct ScalarBinaryOpTraits<double, stan::math::fvar<T>, Op> {
  using ReturnType = stan::math::fvar<T>;
};

}  // namespace Eigen

namespace gemel {

using Index = Eigen::Index;
using Eigen::Dynamic;

}  // namespace gemel
