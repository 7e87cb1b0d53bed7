// The linear tape of reverse mode, one for each thread.
//
// A variable's adjoint is a slot in one array. Scalar operations append edges, which the reverse
// sweep runs with no indirect call. Everything else appends a step: a closure that runs in order
// with the edges.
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
struct Edge {
  double partial;
  Slot operand;
  Slot result;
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
  // One thread's tape holds at most this many variables. More throw std::length_error.
  static constexpr std::size_t slot_limit = std::size_t{1} << 31U;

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
      grow_slots(count);
    }
    return std::exchange(slots_, slots_ + count);
  }

  // Room for `count` edges, which the caller must fill before it touches the tape again.
  [[gnu::always_inline]] Edge* new_edges(std::ptrdiff_t count) {
    if (reinterpret_cast<std::uintptr_t>(edge_top_) + count * sizeof(Edge) >
        reinterpret_cast<std::uintptr_t>(edge_end_)) [[unlikely]] {
      grow_edges(count);
    }
    return std::exchange(edge_top_, edge_top_ + count);
  }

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
  T* make(Args&&... args) {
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
  void on_reverse(F&& closure) {
    struct Entry : Step {
      std::decay_t<F> closure;
    };
    const auto run = [](Step* step) { static_cast<Entry*>(step)->closure(); };
    step_ = make<Entry>(Step{step_, edge_count(), run}, std::forward<F>(closure));
  }

  // The array never moves, so pointers into it last as long as their variables.
  double* adjoints() const { return adjoints_; }
  std::size_t slot_count() const { return slots_; }
  std::size_t edge_count() const { return static_cast<std::size_t>(edge_top_ - edges_); }
  bool is_nested() const { return frame_ != nullptr; }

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
  [[gnu::cold]] GEMEL_API void grow_slots(std::size_t count);
  [[gnu::cold]] GEMEL_API void grow_edges(std::ptrdiff_t count);
  GEMEL_API void rewind(Frame to);
  GEMEL_API void release();
  Frame scope() const { return frame_ != nullptr ? *frame_ : Frame{}; }

  Edge* edge_top_ = nullptr;
  Edge* edge_end_ = nullptr;
  std::size_t slots_ = 1;
  std::size_t slot_capacity_ = 0;
  double* adjoints_ = nullptr;
  Edge* edges_ = nullptr;
  Step* step_ = nullptr;
  Cleanup* cleanup_ = nullptr;
  Frame* frame_ = nullptr;
  std::size_t reserved_slots_ = 0;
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
