// Takes nested arrays apart, one level at a time.
#pragma once

#include <stan/math/cpu/call.hpp>

#include <algorithm>
#include <vector>

namespace gemel {

// The number of indices that reach a scalar.
template <class T>
inline constexpr int rank = Real<T>     ? 0
                            : Matrix<T> ? 2
                                        : 1;
template <class T, class Allocator>
inline constexpr int rank<std::vector<T, Allocator>> = rank<T> + 1;

// Element i of an array of this rank; any other argument is shared by all the elements.
template <int of_rank, class T>
GEMEL_INLINE const auto& outer_element(const T& x, std::size_t i) {
  if constexpr (Array<T> && rank<T> == of_rank) {
    return x[i];
  } else {
    return x;
  }
}

// The length that the arrays of greatest rank must share.
template <class... Args>
std::size_t outer_size(const char* function, const Args&... args) {
  constexpr int top = std::max({rank<Args>...});
  Index size = -1;
  const auto meet = [&]<class T>(const T& x) {
    if constexpr (Array<T> && rank<T> == top) {
      if (size >= 0 && size != size_of(x)) {
        refuse_sizes(function, "One array", size, "another", size_of(x));
      }
      size = size_of(x);
    }
  };
  (meet(args), ...);
  return size;
}

// The array of f(elements...), with each result evaluated.
template <class... Args>
auto map_outer(const char* function, auto f, const Args&... args) {
  constexpr int top = std::max({rank<Args>...});
  const std::size_t size = outer_size(function, args...);
  std::vector<Plain<decltype(f(outer_element<top>(args, 0)...))>> result;
  result.reserve(size);
  for (std::size_t i = 0; i < size; ++i) {
    result.emplace_back(f(outer_element<top>(args, i)...));
  }
  return result;
}

}  // namespace gemel
