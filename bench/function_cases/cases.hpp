// Registers the cases that bench/functions.py writes from cases.txt.
#pragma once

#include <bench/function_cases/arguments.hpp>

#include <functional>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

namespace bench {

// Each sweep of the tape follows this many calls on scalars, as it would a loop in a model.
inline constexpr int scalar_calls = 32;

// Gives the sum of the results. Turns 0 and 1 have different arguments, so no cache can help.
using Evaluation = std::function<var(int turn)>;

void add_case(const std::string& name, int size, std::function<Evaluation()> prepare);

template <class F, class Call>
var total_of_calls(const Call* calls, int count) {
  var total = 0.0;
  for (int i = 0; i < count; ++i) {
    const auto& result = std::apply(F{}, calls[i]);
    if constexpr (std::is_same_v<std::decay_t<decltype(result)>, var>) {
      total += result;
    } else {
      total += stan::math::sum(result);
    }
  }
  return total;
}

// Braces fix the order of the draws.
template <bool on_scalars, class... Arguments>
auto draw_call(Index size, Draws& draws, const Arguments&... arguments) {
  if constexpr (on_scalars) {
    return std::tuple{arguments.scalar(draws)...};
  } else {
    return std::tuple{arguments.container(size, draws)...};
  }
}

// This is compiled once for each kind of arguments, and only total_of_calls for each function.
template <bool on_scalars, class Call, class... Arguments>
void add_sizes(const char* name, const std::vector<int>& sizes, var (*total)(const Call*, int),
               const Arguments&... arguments) {
  static constexpr int count = on_scalars ? scalar_calls : 1;
  for (const int size : sizes) {
    add_case(name, size, [=]() -> Evaluation {
      Draws draws;
      std::vector<Call> calls;
      calls.reserve(2 * count);
      for (int i = 0; i < 2 * count; ++i) {
        calls.push_back(draw_call<on_scalars>(size, draws, arguments...));
      }
      return [calls, total](int turn) { return total(&calls[turn * count], count); };
    });
  }
}

template <class F, bool on_scalars, class... Arguments>
bool add_function(const char* name, const std::vector<int>& sizes, const Arguments&... arguments) {
  using Call = decltype(draw_call<on_scalars>(0, std::declval<Draws&>(), arguments...));
  add_sizes<on_scalars>(name, sizes, &total_of_calls<F, Call>, arguments...);
  return true;
}

}  // namespace bench
