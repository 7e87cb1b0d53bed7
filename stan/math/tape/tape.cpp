#ifndef GEMEL_TAPE_TAPE_CPP
#define GEMEL_TAPE_TAPE_CPP
#include <stan/math/tape/tape.hpp>

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace gemel {

GEMEL_API void Tape::release_at_thread_exit() {
  struct Releaser {
    ~Releaser() { tape.release(); }
  };
  static thread_local const Releaser releaser;
}

namespace detail {

// A model allocates and frees its local vectors in every gradient. glibc would hand that memory
// back each time and fault it in again, unless it has freed a larger block before: see
// M_MMAP_THRESHOLD in mallopt(3). A threshold that the user has set stays as it is.
inline void keep_freed_memory() {
  constexpr std::size_t nearly_the_most = 31U << 20U;
  void* volatile untouched = std::malloc(nearly_the_most);
  std::free(untouched);
}

// A tape's range is two halves of this size: edges, then two adjoints for each edge.
inline std::size_t half_range(std::size_t capacity) { return capacity * sizeof(Edge); }

// Keeps the start of a range off huge pages, so that a small tape uses little memory.
inline void start_small([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_NOHUGEPAGE
  madvise(start, std::min<std::size_t>(bytes, 8U << 20U), MADV_NOHUGEPAGE);
#endif
}

// In a chain of operations, an edge needs the adjoint that the one before it has just written.
// Taking that from a register spares the wait for the store, and a loop's pattern is predictable.
inline void sweep_edges(const Edge* edge, const Edge* end, double* adjoint) {
  std::size_t written = ~std::size_t{0};
  double latest = 0;
  while (edge != end) {
    --edge;
    const Slot result = edge->result();
    double upstream = latest;
    if (result != written) {
      upstream = *static_cast<const volatile double*>(adjoint + result);  // keeps the branch
    }
    const auto pass = [&] {
      written = edge->operand();
      latest = adjoint[written] += edge->partial() * upstream;
    };
    pass();
    if (edge != end && edge[-1].result() == result) {
      --edge;
      pass();
    }
  }
}

}  // namespace detail

GEMEL_API void Tape::reserve_or_refuse(std::size_t count) {
  if (edges_ == nullptr) {
    release_at_thread_exit();
    detail::keep_freed_memory();
    rlimit allowance{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &allowance);
    const std::size_t share = allowance.rlim_cur / 2 / expected_threads / (2 * sizeof(Edge));
    constexpr std::size_t least = std::size_t{1} << 16U;
    // A system that does not overcommit refuses the full size.
    for (std::size_t capacity = std::clamp(share, least, limit) / least * least; edges_ == nullptr;
         capacity = std::bit_floor(capacity / 16)) {
      const std::size_t half = detail::half_range(capacity);
      void* const range = mmap(nullptr, 2 * half, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANON | MAP_NORESERVE, -1, 0);
      if (range != MAP_FAILED) {
        edges_ = edge_top_ = static_cast<Edge*>(range);
        edge_end_ = edges_ + capacity - spare_edges;
        adjoints_ = reinterpret_cast<double*>(edges_ + capacity);
        slot_capacity_ = capacity;
        detail::start_small(edges_, half);
        detail::start_small(adjoints_, half);
      } else if (capacity <= least) {
        throw std::bad_alloc();
      }
    }
  }
  if (slots_ + count > slot_capacity_) {
    refuse();
  }
}

GEMEL_API void Tape::refuse() const {
  if (edges_ == nullptr) {
    throw std::logic_error("An operation used a var that was never set on this thread");
  }
  throw std::length_error("The autodiff tape is limited to " + std::to_string(slot_capacity_) +
                          " variables, and as many operands, on each thread");
}

GEMEL_API const Tape::Frame& Tape::scope() const {
  static constexpr Frame outermost{};
  return frame_ != nullptr ? *frame_ : outermost;
}

GEMEL_API void Tape::sweep() {
  struct Redo {
    Step*& list;
    Step* outer = std::exchange(list, nullptr);

    ~Redo() {
      for (Step* step = std::exchange(list, outer); step != nullptr; step = step->previous) {
        step->run(step);
      }
    }
  } const redo{undone_};
  const Frame& start = scope();
  std::size_t next = edge_count();
  for (Step* step = step_;; step = step->previous) {
    const bool last = step == start.step;
    const std::size_t stop = last ? start.edges : step->edges_before;
    detail::sweep_edges(edges_ + next, edges_ + stop, adjoints_);
    if (last) {
      return;
    }
    next = stop;
    step->run(step);
  }
}

GEMEL_API void Tape::zero_adjoints() {
  if (adjoints_ != nullptr) {
    std::fill(adjoints_ + scope().slots, adjoints_ + slots_, 0.0);
  }
}

GEMEL_API void Tape::zero_all_adjoints() {
  Frame* const frame = std::exchange(frame_, nullptr);
  zero_adjoints();
  frame_ = frame;
}

GEMEL_API void Tape::begin_scope() {
  const Arena::Mark mark = arena.mark();
  frame_ = make<Frame>(frame_, mark, slots_, edge_count(), step_, cleanup_);
}

GEMEL_API void Tape::rewind(const Frame& to) {
  for (; cleanup_ != to.cleanup; cleanup_ = cleanup_->previous) {
    cleanup_->destroy(cleanup_->object);
  }
  zero_adjoints();
  arena.rewind(to.arena);
  slots_ = to.slots;
  edge_top_ = edges_ + to.edges;
  step_ = to.step;
  frame_ = to.outer;
}

GEMEL_API void Tape::end_scope() {
  if (!is_nested()) {
    throw std::logic_error("recover_memory_nested: no nested scope is open");
  }
  rewind(*frame_);
}

GEMEL_API void Tape::clear() {
  if (is_nested()) {
    throw std::logic_error("recover_memory: a nested scope is still open");
  }
  rewind({});
}

GEMEL_API void Tape::release() {
  frame_ = nullptr;
  rewind({});
  arena.release();
  if (edges_ != nullptr) {
    munmap(edges_, 2 * detail::half_range(slot_capacity_));
  }
  *this = {};
}

}  // namespace gemel
#endif
