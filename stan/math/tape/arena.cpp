#ifndef GEMEL_TAPE_ARENA_CPP
#define GEMEL_TAPE_ARENA_CPP
#include <stan/math/tape/tape.hpp>

#include <algorithm>
#include <cstdint>
#include <new>

namespace gemel {

struct alignas(Arena::alignment) Arena::Block {
  Block* next;
  std::size_t bytes;
};

GEMEL_API void Arena::move_to_block_with(std::size_t bytes) {
  if (bytes > PTRDIFF_MAX / 2) {
    throw std::bad_alloc();
  }
  Block*& link = at_.block != nullptr ? at_.block->next : first_;
  // Blocks past the current one are free. Dropping those that are too small keeps a run of
  // growing requests from piling them up.
  while (link != nullptr && link->bytes < bytes) {
    ::operator delete(std::exchange(link, link->next), std::align_val_t{alignment});
  }
  if (link == nullptr) {
    Tape::release_at_thread_exit();
    const std::size_t usual = at_.block != nullptr ? 2 * at_.block->bytes : std::size_t{1} << 16U;
    const std::size_t size = std::max(usual, (bytes + alignment - 1) & ~(alignment - 1));
    link = new (::operator new(sizeof(Block) + size, std::align_val_t{alignment}))
        Block{nullptr, size};
  }
  char* start = reinterpret_cast<char*>(link + 1);
  at_ = {link, start, start + link->bytes};
}

GEMEL_API void Arena::release() {
  while (first_ != nullptr) {
    ::operator delete(std::exchange(first_, first_->next), std::align_val_t{alignment});
  }
  at_ = {};
}

}  // namespace gemel
#endif
