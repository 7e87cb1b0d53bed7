// The public controls of reverse mode: sweeps, nested scopes and callbacks.
#pragma once

#include <stan/math/tape/var.hpp>

#include <utility>

namespace stan::math {

// Sweeps the innermost scope, from adjoints that the caller has set.
inline void grad() { gemel::tape.sweep(); }

// Ends the life of every variable on this thread. The memory is kept for the next gradient.
inline void recover_memory() { gemel::tape.clear(); }
inline void set_zero_all_adjoints() { gemel::tape.zero_all_adjoints(); }

inline void start_nested() { gemel::tape.begin_scope(); }
inline void recover_memory_nested() { gemel::tape.end_scope(); }
inline void set_zero_all_adjoints_nested() { gemel::tape.zero_adjoints(); }
inline bool empty_nested() { return !gemel::tape.is_nested(); }

// A scope whose variables end with it, and whose sweeps stop at its start.
class nested_rev_autodiff {
 public:
  nested_rev_autodiff() { start_nested(); }
  nested_rev_autodiff(const nested_rev_autodiff&) = delete;
  nested_rev_autodiff& operator=(const nested_rev_autodiff&) = delete;
  ~nested_rev_autodiff() { recover_memory_nested(); }  // NOLINT(bugprone-exception-escape)

  static void set_zero_all_adjoints() { set_zero_all_adjoints_nested(); }
};

// BridgeStan makes one for each thread. Here a thread's tape needs no setting up.
struct ChainableStack {};

template <class F>
void reverse_pass_callback(F&& closure) {
  gemel::tape.on_reverse(std::forward<F>(closure));
}

}  // namespace stan::math
