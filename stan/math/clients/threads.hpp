// The size of TBB's thread pool. Each thread has its own tape, with or without STAN_THREADS.
#pragma once

#include <stan/math/support/error.hpp>
#include <stan/math/support/version.hpp>
#include <stan/math/tape/tape.hpp>

#include <tbb/global_control.h>
#include <tbb/info.h>

#include <charconv>
#include <cstdlib>
#include <iostream>
#include <string>
#include <string_view>

namespace stan::math {
namespace internal {

// STAN_NUM_THREADS, where -1 stands for every core.
inline int get_num_threads() {
#ifdef STAN_THREADS
  if (const char* setting = std::getenv("STAN_NUM_THREADS"); setting != nullptr) {
    const std::string_view text = setting;
    int count = 0;
    const char* end = std::from_chars(text.begin(), text.end(), count).ptr;
    if (end != text.end() || (count < 1 && count != -1)) {
      gemel::refuse_argument("get_num_threads", "STAN_NUM_THREADS",
                             "is '" + std::string(text) + "', but must be positive or -1!");
    }
    return count == -1 ? tbb::info::default_concurrency() : count;
  }
#endif
  return 1;
}

}  // namespace internal

// The first call sets the limit. 0 takes it from STAN_NUM_THREADS, and -1 uses every core.
inline void init_threadpool_tbb([[maybe_unused]] int count = 0) {
#ifndef STAN_THREADS
  count = 1;
#endif
  if (count < -1) {
    gemel::refuse_argument("init_threadpool_tbb", "Number of threads",
                           "is " + std::to_string(count) + ", but must be positive, 0 or -1!");
  }
  const auto settle = [count] {
#ifdef GEMEL_UNDER_STAN
    // CmdStan calls this once a run, and has no other place for the math library's name.
    std::cout << "math_library = Gemel " GEMEL_VERSION "\n";
#endif
    return gemel::Tape::expected_threads = count == 0    ? internal::get_num_threads()
                                           : count == -1 ? tbb::info::default_concurrency()
                                                         : count;
  };
  static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, settle());
}

}  // namespace stan::math
