// Conditionals and loops that every lane can follow. Each takes lanes or bundles of lanes.
#pragma once

#include <stan/math/lanes/dual.hpp>
#include <stan/math/lanes/host_control.hpp>

namespace gemel {
namespace detail {

using host::lane_of;

template <class Mask>
using LaneOf = decltype(lane_of(std::declval<Mask>()));

}  // namespace detail

// Chooses between two cheap values.
template <class Mask, class Yes, class No>
auto select(const Mask& mask, const Yes& yes, const No& no) {
  using Result = Common<Yes, No, detail::LaneOf<Mask>>;
  auto result = widen<Result>(yes);
  const auto other = widen<Result>(no);
  if constexpr (std::is_same_v<Mask, bool>) {
    return mask ? result : other;
  } else {
    for_each_leaf([&](auto& a, const auto& b) { a = pick(mask, a, b); }, result, other);
    return result;
  }
}

// Chooses between two callables, and runs one only if some element needs it.
//
// On a SIMD pack an arm also computes the elements that it does not own. An arm that loops must
// therefore take its varying values as `inputs`, in which those elements are replaced by one that
// it owns; a captured value could keep the loop running to its cap.
template <class Mask, class Yes, class No, class... Inputs>
auto branch(const Mask& mask, Yes yes, No no, const Inputs&... inputs) {
  using host::run_arms;
  using Result = Common<decltype(yes(inputs...)), decltype(no(inputs...)), detail::LaneOf<Mask>>;
  return run_arms<Result>(mask, yes, no, inputs...);
}

// While going(state...) holds, sets state = step(n, state...) for n = 1, 2, ...
//
// Every member of the state takes the lane L, which must be wide enough for all that the step
// reads: usually Common<> of the formula's arguments. An element that is still going after `cap`
// steps ends as NaN, which the drivers turn into an error.
template <Lane L, class Start, class Going, class Step>
auto iterate(const Start& start, Going going, Step step, int cap) {
  using host::run_loop;
  return run_loop(BaseLane<L>{}, widen<Common<Start, L>>(start), going, step, cap);
}

}  // namespace gemel
