// A bump allocator whose blocks are kept, so that a repeated gradient never calls the heap.
#pragma once

#include <stan/math/support/config.hpp>

#include <cstddef>

namespace gemel {

class Arena {
  struct Block;

 public:
  // That of the widest vector. Eigen splits a loop where its data becomes aligned, so with less
  // the rounding of a sum would depend on the address that the heap gave.
#ifdef __AVX512F__
  static constexpr std::size_t alignment = 64;
#else
  static constexpr std::size_t alignment = 32;
#endif

  struct Mark {
    Block* block = nullptr;
    char* top = nullptr;
    char* end = nullptr;
  };

  [[gnu::always_inline]] void* allocate(std::size_t bytes) {
    if (bytes > static_cast<std::size_t>(at_.end - at_.top)) [[unlikely]] {
      move_to_block_with(bytes);
    }
    char* start = at_.top;
    at_.top += (bytes + alignment - 1) & ~(alignment - 1);
    return start;
  }

  Mark mark() const { return at_; }
  void rewind(const Mark& mark) { at_ = mark; }
  GEMEL_API void release();

 private:
  GEMEL_API void move_to_block_with(std::size_t bytes);

  Mark at_;
  Block* first_ = nullptr;
};

}  // namespace gemel
