// Runs numbered tasks on TBB's threads, with the output and the failure of a serial loop.
#pragma once

#include <stan/math/support/config.hpp>

#include <cstddef>
#include <functional>
#include <iosfwd>

namespace gemel {

using Task = std::function<void(std::ptrdiff_t number, std::ostream* messages)>;

GEMEL_API int pool_size();

// How many threads a sum or a map may use.
GEMEL_INLINE int usable_threads() {
#ifdef STAN_THREADS
  return pool_size();
#else
  return 1;
#endif
}

// Messages arrive in the tasks' order. If tasks throw, the first one's exception is rethrown once
// all have stopped.
GEMEL_API void run_tasks(std::ptrdiff_t count, int threads, std::ostream* messages,
                         const Task& task);

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/parallel/tasks.cpp>
#endif
