#ifndef GEMEL_PARALLEL_TASKS_CPP
#define GEMEL_PARALLEL_TASKS_CPP
#include <stan/math/parallel/tasks.hpp>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <sstream>
#include <string>
#include <vector>

namespace gemel {

GEMEL_API int pool_size() {
  const auto allowed =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return std::min(tbb::this_task_arena::max_concurrency(), static_cast<int>(allowed));
}

GEMEL_API void run_tasks(std::ptrdiff_t count, int threads, std::ostream* messages,
                         const Task& task) {
  if (threads == 1 || count == 1) {
    for (std::ptrdiff_t number = 0; number < count; ++number) {
      task(number, messages);
    }
    return;
  }
  struct Outcome {
    std::string printed;
    std::exception_ptr failure;
  };
  std::vector<Outcome> outcomes(count);
  std::atomic<std::ptrdiff_t> next = 0;
  // TBB orders the fork and the join where a race detector cannot see it, so this repeats that.
  static std::atomic<unsigned> handovers;
  const auto work = [&](int) {
    ++handovers;
    std::ostringstream printed;
    if (messages != nullptr) {
      printed.precision(messages->precision());
    }
    for (std::ptrdiff_t number = next++; number < count; number = next++) {
      try {
        task(number, messages != nullptr ? &printed : nullptr);
      } catch (...) {
        outcomes[number].failure = std::current_exception();
        next = count;  // every earlier task has started
      }
      outcomes[number].printed = std::move(printed).str();
      printed.str({});  // NOLINT(bugprone-use-after-move)
    }
    ++handovers;
  };
  ++handovers;
  // While this thread waits, it must not pick up another chain's work.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(0, static_cast<int>(std::min<std::ptrdiff_t>(threads, count)), work,
                      tbb::simple_partitioner());
  });
  ++handovers;
  for (const Outcome& outcome : outcomes) {
    if (messages != nullptr) {
      *messages << outcome.printed;
    }
    if (outcome.failure) {
      std::rethrow_exception(outcome.failure);
    }
  }
}

}  // namespace gemel
#endif
