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

// An array[,] int, which Stan lets meet a matrix element by element.
template <class T>
concept ArrayOfRows = std::is_same_v<T, std::vector<std::vector<int>>>;

// An array of rows as a matrix shaped like that among the other arguments, and anything else as it
// is.
template <class T, class First, class... Rest>
decltype(auto) as_matrix(const char* function, const T& x, const First& first,
                         const Rest&... rest) {
  if constexpr (!ArrayOfRows<T>) {
    return x;
  } else if constexpr (!Matrix<First>) {
    return as_matrix(function, x, rest...);
  } else {
    Eigen::MatrixXd matrix(size_of(x), first.cols());
    for (Index i = 0; i < matrix.rows(); ++i) {
      if (size_of(x[i]) != matrix.cols()) {
        refuse_sizes(function, "A row of the array", size_of(x[i]), "one of the matrix",
                     matrix.cols());
      }
      std::copy(x[i].begin(), x[i].end(), matrix.row(i).begin());
    }
    return matrix;
  }
}

}  // namespace gemel
