// The kernel lane: a handle to a value in a graph that is being recorded.
#pragma once

#include <stan/math/lanes/lane.hpp>
#include <stan/math/opencl/graph.hpp>

#include <initializer_list>
#include <vector>

namespace gemel::opencl {

// A formula makes lanes from bare numbers, which cannot say where they belong. So the graph that
// a thread is recording is known for as long as its Recording lives.
class Recording {
 public:
  Recording() : outer_(std::exchange(current(), this)) {}
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { current() = outer_; }

  static Graph& graph() { return current()->graph_; }

 private:
  static Recording*& current() {
    static thread_local Recording* innermost = nullptr;
    return innermost;
  }

  Graph graph_;
  Recording* outer_;
};

struct Handle {
  Graph::Id id;
};

// Records an operation that belongs to this mirrored pair of the twin manifest.
[[gnu::noinline]] inline Handle trace(const char* pair, Graph::Type type, const char* pattern,
                                      std::initializer_list<Handle> operands) {
  std::vector<Graph::Id> ids;
  for (const Handle operand : operands) {
    ids.push_back(operand.id);
  }
  const Graph::Id id = Recording::graph().operation(type, pattern, std::move(ids));
  Recording::graph().attribute(id, pair);
  return {id};
}

struct TracedMask : Handle {
  // NOLINTNEXTLINE(google-explicit-constructor)
  [[gnu::noinline]] TracedMask(bool all)
      : Handle{Recording::graph().atom(all ? "true" : "false")} {}
  explicit TracedMask(Handle handle) : Handle(handle) {}

  static TracedMask of(const char* pattern, std::initializer_list<Handle> operands) {
    return TracedMask(trace("lane_arithmetic", Graph::Type::mask, pattern, operands));
  }

  friend TracedMask operator&&(TracedMask a, TracedMask b) { return of("$0 && $1", {a, b}); }
  friend TracedMask operator||(TracedMask a, TracedMask b) { return of("$0 || $1", {a, b}); }
  friend TracedMask operator!(TracedMask a) { return of("!$0", {a}); }
};

struct Traced : Handle {
  Traced() : Traced(0.0) {}
  // NOLINTNEXTLINE(google-explicit-constructor)
  [[gnu::noinline]] Traced(double all) : Handle{Recording::graph().constant(all)} {}
  explicit Traced(Handle handle) : Handle(handle) {}

  static Traced of(const char* pattern, std::initializer_list<Handle> operands) {
    return Traced(trace("lane_arithmetic", Graph::Type::real, pattern, operands));
  }

  // Absent terms and partials are -0, which leaves any sum as it is.
  friend Traced operator+(Traced a, Traced b) {
    const Graph::Id absent = Traced(-0.0).id;
    return a.id == absent ? b : b.id == absent ? a : of("$0 + $1", {a, b});
  }
  friend Traced operator-(Traced a, Traced b) { return of("$0 - $1", {a, b}); }
  friend Traced operator*(Traced a, Traced b) { return of("$0 * $1", {a, b}); }
  friend Traced operator/(Traced a, Traced b) { return of("$0 / $1", {a, b}); }
  friend Traced operator-(Traced a) { return of("-$0", {a}); }
  friend TracedMask operator<(Traced a, Traced b) { return TracedMask::of("$0 < $1", {a, b}); }
  friend TracedMask operator<=(Traced a, Traced b) { return TracedMask::of("$0 <= $1", {a, b}); }
  friend TracedMask operator>(Traced a, Traced b) { return b < a; }
  friend TracedMask operator>=(Traced a, Traced b) { return b <= a; }
  friend TracedMask operator==(Traced a, Traced b) { return TracedMask::of("$0 == $1", {a, b}); }
  friend TracedMask operator!=(Traced a, Traced b) { return !(a == b); }
};

inline Traced builtin(const char* pair, const char* pattern,
                      std::initializer_list<Handle> operands) {
  return Traced(trace(pair, Graph::Type::real, pattern, operands));
}

}  // namespace gemel::opencl

template <>
inline constexpr bool gemel::is_base_lane<gemel::opencl::Traced> = true;
