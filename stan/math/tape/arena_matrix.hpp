// Containers that live on the tape, for callbacks to capture. Copies are shallow.
#pragma once

#include <stan/math/support/concepts.hpp>
#include <stan/math/tape/tape.hpp>

#include <cstddef>
#include <new>
#include <vector>

namespace stan::math {

template <class T>
struct arena_allocator {
  using value_type = T;

  arena_allocator() = default;
  template <class U>
  arena_allocator(const arena_allocator<U>&) {}  // NOLINT(google-explicit-constructor)

  T* allocate(std::size_t count) { return gemel::tape.allocate<T>(count); }
  void deallocate(T*, std::size_t) noexcept {}
  bool operator==(const arena_allocator&) const = default;
};

// Assignment binds it to new storage, and leaves earlier copies as they were.
template <class Plain>
class arena_matrix : public Eigen::Map<Plain> {
  using Base = Eigen::Map<Plain>;
  static constexpr int fixed_rows = Plain::RowsAtCompileTime;
  static constexpr int fixed_cols = Plain::ColsAtCompileTime;

 public:
  arena_matrix()
      : Base(nullptr, fixed_rows < 0 ? 0 : fixed_rows, fixed_cols < 0 ? 0 : fixed_cols) {}
  arena_matrix(Eigen::Index rows, Eigen::Index cols)
      : Base(gemel::tape.allocate<typename Plain::Scalar>(rows * cols), rows, cols) {}
  explicit arena_matrix(Eigen::Index size)
      : arena_matrix(fixed_rows == 1 ? 1 : size, fixed_rows == 1 ? size : 1) {}
  arena_matrix(const arena_matrix&) = default;

  template <gemel::EigenObject T>
  arena_matrix(const T& x)  // NOLINT(google-explicit-constructor)
      : arena_matrix(fixed_rows == 1   ? 1
                     : fixed_cols == 1 ? x.size()
                                       : x.rows(),
                     fixed_cols == 1   ? 1
                     : fixed_rows == 1 ? x.size()
                                       : x.cols()) {
    Base::operator=(x);
  }

  // Eigen's documented way to point a Map elsewhere is placement new.
  arena_matrix& operator=(arena_matrix x) {
    new (this) arena_matrix(x);
    return *this;
  }
};

}  // namespace stan::math

namespace gemel::detail {

template <class T>
struct OnArena {
  using type = T;
};
template <EigenObject T>
struct OnArena<T> {
  using type = stan::math::arena_matrix<Plain<T>>;
};
template <Array T>
struct OnArena<T> {
  using Element = typename OnArena<typename T::value_type>::type;
  using type = std::vector<Element, stan::math::arena_allocator<Element>>;
};

}  // namespace gemel::detail

namespace stan {

template <class T>
using arena_t = typename gemel::detail::OnArena<gemel::Bare<T>>::type;

}

namespace stan::math {

template <class T>
arena_t<T> to_arena(const T& x) {
  if constexpr (gemel::Array<T>) {
    arena_t<T> copy;
    copy.reserve(x.size());
    for (const auto& element : x) {
      copy.push_back(to_arena(element));
    }
    return copy;
  } else {
    return x;
  }
}

}  // namespace stan::math
