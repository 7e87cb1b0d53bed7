// The scalar inside any nesting of arrays, matrices, complex numbers and tuples.
#pragma once

#include <stan/math/support/concepts.hpp>

#include <tuple>

namespace gemel {
namespace detail {

template <class T>
struct DeepScalar {
  using type = std::conditional_t<Var<T> || Forward<T>, T, double>;
};
template <class T>
  requires Array<T> || Complex<T>
struct DeepScalar<T> : DeepScalar<typename T::value_type> {};
template <MatrixLike T>
struct DeepScalar<T> : DeepScalar<gemel::ScalarOf<T>> {};
template <class... T>
struct DeepScalar<std::tuple<T...>> {
  using type = Common<typename DeepScalar<Bare<T>>::type...>;
};

}  // namespace detail

// Like ResultScalar, but it also looks inside tuples and complex numbers.
template <class... T>
using DeepScalar = Common<typename detail::DeepScalar<Bare<T>>::type...>;

}  // namespace gemel
