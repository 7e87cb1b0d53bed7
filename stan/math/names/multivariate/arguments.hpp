// Arguments of multivariate distributions: one vector, or an array of them.
#pragma once

#include <stan/math/cpu/scalars.hpp>
#include <stan/math/names/transforms/declaration_checks.hpp>

#include <cmath>

namespace gemel {

template <class T>
concept Vectors = Reals<T> && (Vector<T> || (Array<T> && Vector<typename T::value_type>));

// A count, or an array of them.
template <class T>
concept Counts = Integer<ScalarOf<T>> && Flat<T> && !OnDevice<T>;

// Whether a term of a log density that depends on these arguments is kept.
template <bool propto, class... Args>
inline constexpr bool is_kept = !propto || (Active<Args> || ...);

// A result with the derivatives of `plain`, and a value that has lost fewer digits.
template <class T>
T with_accurate_value(const T& plain, auto accurate) {
  const double value = plain_value(plain);
  return std::isfinite(value) ? (plain - value) + accurate() : plain;
}

// The number of vectors in each array among the arguments, or 1 if there is no array.
template <class... Args>
std::size_t vector_count(const char* function, const Args&... args) {
  if constexpr ((NestedArray<Args> || ...)) {
    return outer_size(function, args...);
  } else {
    return 1;
  }
}

// Vector i of an array; a lone vector serves for every i.
template <Vectors T>
const auto& vector_at(const T& x, std::size_t i) {
  return outer_element<2>(x, i);
}

template <Vectors T>
Path vector_name(const Path& name, std::size_t i) {
  return Array<T> ? Path(name, i) : name;
}

}  // namespace gemel
