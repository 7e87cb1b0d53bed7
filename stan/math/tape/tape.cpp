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

// The adjoints take address space for the largest tape up front, and memory as they grow.
// Under `ulimit -v` they take at most a sixteenth of the allowance.
GEMEL_API void Tape::grow_slots(std::size_t count) {
  constexpr std::size_t least = std::size_t{1} << 13U;
  if (adjoints_ == nullptr) {
    release_at_thread_exit();
    rlimit allowance{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &allowance);
    const std::size_t share = std::bit_floor<std::size_t>(allowance.rlim_cur / 16 / sizeof(double));
    const std::size_t slots = std::clamp(share, least, slot_limit);
    void* range = mmap(nullptr, slots * sizeof(double), PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (range == MAP_FAILED) {
      throw std::bad_alloc();
    }
    adjoints_ = static_cast<double*>(range);
    reserved_slots_ = slots;
  }
  if (count > reserved_slots_ - slots_) {
    throw std::length_error("The autodiff tape is limited to " + std::to_string(reserved_slots_) +
                            " variables on each thread");
  }
  const std::size_t capacity = std::max(least, std::bit_ceil(slots_ + count));
  if (mprotect(adjoints_, capacity * sizeof(double), PROT_READ | PROT_WRITE) != 0) {
    throw std::bad_alloc();
  }
  slot_capacity_ = capacity;
}

GEMEL_API void Tape::grow_edges(std::ptrdiff_t count) {
  new_slots(0);  // an edge between unset variables still needs slot 0
  const std::size_t used = edge_count();
  const std::size_t capacity = std::max<std::size_t>(4096, std::bit_ceil(used + count));
  void* grown = std::realloc(edges_, capacity * sizeof(Edge));
  if (grown == nullptr) {
    throw std::bad_alloc();
  }
  edges_ = static_cast<Edge*>(grown);
  edge_top_ = edges_ + used;
  edge_end_ = edges_ + capacity;
}

namespace detail {

// In a chain of operations, an edge needs the adjoint that the one before it has just written.
// Taking that from a register spares the wait for the store, and a loop's pattern is predictable.
inline void sweep_edges(const Edge* edge, const Edge* end, double* adjoint) {
  std::size_t written = Tape::slot_limit;
  double latest = 0;
  while (edge != end) {
    --edge;
    const Slot result = edge->result;
    double upstream = latest;
    if (result != written) {
      upstream = *static_cast<const volatile double*>(adjoint + result);  // keeps the branch
    }
    const auto pass = [&] {
      written = edge->operand;
      latest = adjoint[written] += edge->partial * upstream;
    };
    pass();
    if (edge != end && edge[-1].result == result) {
      --edge;
      pass();
    }
  }
}

}  // namespace detail

GEMEL_API void Tape::sweep() {
  const Frame start = scope();
  std::size_t next = edge_count();
  for (Step* step = step_;; step = step->previous) {
    const bool last = step == start.step;
    const std::size_t stop = last ? start.edges : step->edges_before;
    // A step may run a nested gradient, which can move the edges.
    double* const adjoint = adjoints_;
    const Edge* const end = edges_ + stop;
    detail::sweep_edges(edges_ + next, end, adjoint);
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
  const Frame frame{frame_, arena.mark(), slots_, edge_count(), step_, cleanup_};
  frame_ = make<Frame>(frame);
}

GEMEL_API void Tape::rewind(Frame to) {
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
  std::free(edges_);
  if (adjoints_ != nullptr) {
    munmap(adjoints_, reserved_slots_ * sizeof(double));
  }
  *this = {};
}

}  // namespace gemel
#endif
