// The linear tape of reverse mode, one for each thread.
//
// A variable's adjoint is a slot in one array. Scalar operations append edges, which the reverse
// sweep runs with no indirect call. Everything else appends a step: a closure that runs in order
// with the edges.
//
// Adjoints and edges take address space for the largest tape up front, and memory as they are
// touched. A scalar operation then has no call that returns, across which the compiler would have
// to keep a model's numbers on the stack.
#pragma once

#include <stan/math/tape/arena.hpp>

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

namespace gemel {

using Slot = std::uint32_t;

// In the sweep: adjoint[operand] += partial * adjoint[result].
class Edge {
 public:
  Edge(double partial, std::size_t operand, std::size_t result)
      : partial_(partial), ends_(operand | (result << 32U)) {}

  double partial() const { return partial_; }
  Slot operand() const { return static_cast<Slot>(ends_); }
  Slot result() const { return static_cast<Slot>(ends_ >> 32U); }

 private:
  double partial_;
  std::uint64_t ends_;  // as two members, GCC would join them in a vector register, slowly
};

class Tape {
  struct Step {
    Step* previous;
    std::size_t edges_before;
    void (*run)(Step*);
  };

  struct Cleanup {
    Cleanup* previous;
    void* object;
    void (*destroy)(void*);
  };

 public:
  // One thread's tape holds this many variables, and as many edges. More throw std::length_error.
  static constexpr std::size_t limit = std::size_t{1} << 31U;

  // Under `ulimit -v`, this many tapes share half of the allowance.
  static inline std::size_t expected_threads = 8;

  // The state at the start of a nested scope. Slot 0 absorbs what flows to an unset variable.
  struct Frame {
    Frame* outer = nullptr;
    Arena::Mark arena;
    std::size_t slots = 1;
    std::size_t edges = 0;
    Step* step = nullptr;
    Cleanup* cleanup = nullptr;
  };

  // The first of `count` consecutive slots, whose adjoints are zero.
  [[gnu::always_inline]] std::size_t new_slots(std::size_t count) {
    if (slots_ + count > slot_capacity_) [[unlikely]] {
      reserve_or_refuse(count);
    }
    return std::exchange(slots_, slots_ + count);
  }

  // The same, aligned like the arena if the block is long enough to gain from that.
  [[gnu::always_inline]] std::size_t new_block(std::size_t count) {
    constexpr std::size_t line = Arena::alignment / sizeof(double);
    const std::size_t gap = count < 4 * line ? 0 : -slots_ % line;
    return new_slots(gap + count) + gap;
  }

  // Room for `count` edges, which the caller must fill before it touches the tape again.
  [[gnu::always_inline]] Edge* new_edges(std::ptrdiff_t count) {
    const bool fits = __builtin_constant_p(count) != 0 && count <= spare_edges
                          ? edge_top_ < edge_end_
                          : count <= edge_end_ - edge_top_;
    if (!fits) [[unlikely]] {
      refuse();
    }
    return std::exchange(edge_top_, edge_top_ + count);
  }

  // A slot for a result whose edges have just been taken. Each edge comes with room for one.
  [[gnu::always_inline]] std::size_t slot_for_edges() { return slots_++; }

  // Uninitialised room that lasts until the current scope ends.
  template <class T>
  [[gnu::always_inline]] T* allocate(std::size_t count) {
    static_assert(alignof(T) <= Arena::alignment);
    std::size_t bytes = 0;
    if (__builtin_mul_overflow(count, sizeof(T), &bytes)) {
      throw std::bad_array_new_length();
    }
    return static_cast<T*>(arena.allocate(bytes));
  }

  // An object that is destroyed when the current scope ends.
  template <class T, class... Args>
  [[gnu::always_inline]] T* make(Args&&... args) {
    if constexpr (std::is_trivially_destructible_v<T>) {
      return new (allocate<T>(1)) T{std::forward<Args>(args)...};
    } else {
      auto* cleanup = allocate<Cleanup>(1);
      T* object = new (allocate<T>(1)) T{std::forward<Args>(args)...};
      cleanup_ = new (cleanup) Cleanup{cleanup_, object, [](void* p) { static_cast<T*>(p)->~T(); }};
      return object;
    }
  }

  template <class F>
  [[gnu::always_inline]] void on_reverse(F&& closure) {
    step_ = new_step(std::forward<F>(closure));
  }

  // For a write that the sweep must undo. When the sweep ends it is done again, ready for another.
  template <class Undo, class Redo>
  void on_reverse(Undo undo, Redo redo) {
    Step* const again = new_step(std::move(redo));
    on_reverse([this, undo, again] {
      undo();
      again->previous = std::exchange(undone_, again);
    });
  }

  // The array never moves, so pointers into it last as long as their variables.
  double* adjoints() const { return adjoints_; }
  std::size_t slot_count() const { return slots_; }
  std::size_t edge_count() const { return static_cast<std::size_t>(edge_top_ - edges_); }
  bool is_nested() const { return frame_ != nullptr; }

  // What the innermost scope has recorded.
  bool scope_has_steps() const { return step_ != scope().step; }
  std::pair<const Edge*, const Edge*> scope_edges() const {
    return {edges_ + scope().edges, edge_top_};
  }

  // These three act on the innermost scope alone.
  GEMEL_API void sweep();
  GEMEL_API void zero_adjoints();
  GEMEL_API void end_scope();

  GEMEL_API void begin_scope();
  GEMEL_API void zero_all_adjoints();
  GEMEL_API void clear();

  // Makes the thread return the tape's memory when it ends.
  GEMEL_API static void release_at_thread_exit();

  Arena arena;

 private:
  static constexpr std::ptrdiff_t spare_edges = 16;  // past edge_end_

  template <class F>
  [[gnu::always_inline]] Step* new_step(F&& closure) {
    struct Entry : Step {
      std::decay_t<F> closure;
    };
    const auto run = [](Step* step) { static_cast<Entry*>(step)->closure(); };
    return make<Entry>(Step{step_, edge_count(), run}, std::forward<F>(closure));
  }

  [[gnu::cold]] GEMEL_API void reserve_or_refuse(std::size_t count);
  [[noreturn, gnu::cold]] GEMEL_API void refuse() const;
  GEMEL_API void rewind(const Frame& to);
  GEMEL_API void release();
  GEMEL_API const Frame& scope() const;

  // Every operation stores edge_top_ and slots_. On two cache lines, they slow a loop by a tenth.
  alignas(32) Edge* edge_top_ = nullptr;
  Edge* edge_end_ = nullptr;
  std::size_t slots_ = 1;
  std::size_t slot_capacity_ = 0;
  double* adjoints_ = nullptr;
  Edge* edges_ = nullptr;
  Step* step_ = nullptr;
  Step* undone_ = nullptr;
  Cleanup* cleanup_ = nullptr;
  Frame* frame_ = nullptr;
};

// Constant initialisation and no destructor keep each access down to one load.
inline constinit thread_local Tape tape;

// Gives back the arena space taken while it lives, if `enabled`: for calls that record nothing.
template <bool enabled = true>
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    if constexpr (enabled) {
      tape.arena.rewind(mark_);
    }
  }

 private:
  Arena::Mark mark_ = tape.arena.mark();
};

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/tape/arena.cpp>
#include <stan/math/tape/tape.cpp>
#endif
