// Macros, tuple helpers and headers that CmdStan and BridgeStan use without including.
#pragma once

#include <stan/math/lanes/bundle.hpp>

#include <tbb/global_control.h>
#include <boost/random/variate_generator.hpp>

// Otherwise make/include brings these in, for the services alone.
#ifndef GEMEL_STANC_CODE_ONLY
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#endif

#include <array>
#include <chrono>
#include <complex>
#include <iomanip>
#include <iostream>
#include <memory>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>

#define likely(x) __builtin_expect(!!(x), 1)
#define unlikely(x) __builtin_expect(!!(x), 0)
#define STAN_COLD_PATH __attribute__((noinline, cold))

#ifdef STAN_NO_RANGE_CHECKS
#define STAN_NO_RANGE_CHECKS_RETURN return
#else
#define STAN_NO_RANGE_CHECKS_RETURN
#endif

namespace stan::math {

using std::apply;

// Calls f on the first members of the tuples, then on the second, and so on.
template <class F, class First, class... Rest>
  requires requires { std::tuple_size<std::remove_cvref_t<First>>::value; }
void for_each(F&& f, First&& first, Rest&&... rest) {
  gemel::for_indices<std::tuple_size_v<std::remove_cvref_t<First>>>([&](auto i) {
    f(std::get<i>(std::forward<First>(first)), std::get<i>(std::forward<Rest>(rest))...);
  });
}

}  // namespace stan::math
