// The sizes of containers, and checks on sizes that are asked for.
#pragma once

#include <stan/math/cpu/check.hpp>
#include <stan/math/names/checks.hpp>

#include <vector>

namespace gemel {

GEMEL_INLINE void check_new_size(const char* function, const char* name, int size) {
  if (size < 0) [[unlikely]] {
    reject_value(function, name, {}, size, "nonnegative");
  }
}

void check_not_empty(const char* function, const Container auto& x) {
  check_has_elements(function, "Container", static_cast<Index>(x.size()));
}

template <class T>
void append_dims(const T& x, std::vector<int>& sizes) {
  if constexpr (Array<T>) {
    sizes.push_back(static_cast<int>(x.size()));
    if (!x.empty()) {
      append_dims(x.front(), sizes);
    }
  } else if constexpr (MatrixLike<T>) {
    sizes.push_back(static_cast<int>(x.rows()));
    sizes.push_back(static_cast<int>(x.cols()));
  }
}

}  // namespace gemel

namespace stan::math {

int rows(const gemel::MatrixLike auto& x) { return static_cast<int>(x.rows()); }

int cols(const gemel::MatrixLike auto& x) { return static_cast<int>(x.cols()); }

template <class T>
  requires gemel::Reals<T> || gemel::Array<T>
int size(const T& x) {
  if constexpr (gemel::Real<T>) {
    return 1;
  } else {
    return static_cast<int>(x.size());
  }
}

template <class T>
int num_elements(const T& x) {
  if constexpr (gemel::Array<T>) {
    return x.empty() ? 0 : static_cast<int>(x.size()) * num_elements(x.front());
  } else if constexpr (gemel::MatrixLike<T>) {
    return static_cast<int>(x.size());
  } else {
    return 1;
  }
}

// A vector has two dimensions here. The list ends at an empty array.
std::vector<int> dims(const auto& x) {
  std::vector<int> sizes;
  gemel::append_dims(x, sizes);
  return sizes;
}

}  // namespace stan::math
