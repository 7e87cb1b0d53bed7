// Control flow on the double and SIMD lanes. opencl/traced_control.hpp is its twin.
// Formulas call select, branch and iterate from control.hpp, which settle the types first.
#pragma once

#include <stan/math/lanes/pack.hpp>

#include <limits>

namespace gemel::host {

// The lane that a mask belongs to.
double lane_of(bool);
Pack lane_of(PackMask);

GEMEL_INLINE double pick(bool mask, double yes, double no) { return mask ? yes : no; }

GEMEL_INLINE Pack pick(PackMask mask, Pack yes, Pack no) {
  return Pack::Batch(blend(mask.bits, yes.reals(), no.reals()));
}

// Makes the elements outside the mask copies of one inside it.
GEMEL_INLINE void confine(PackMask mask, Pack& x) {
  const auto inside = pick(mask, 1, 0).elements();
  const auto first = std::find(inside.begin(), inside.end() - 1, 1) - inside.begin();
  x = pick(mask, x, x.elements()[first]);
}

GEMEL_INLINE void confine(PackMask, double&) {}

template <class Result, class Yes, class No, class... Inputs>
Result run_arms(bool mask, Yes& yes, No& no, const Inputs&... inputs) {
  return mask ? widen<Result>(yes(inputs...)) : widen<Result>(no(inputs...));
}

template <class Result, class Yes, class No, class... Inputs>
Result run_arms(PackMask mask, Yes& yes, No& no, const Inputs&... inputs) {
  const bool some = any(mask);
  const bool every = all(mask);
  const auto run = [&](auto& arm, PackMask owned) {
    auto own = bundle(inputs...);
    if (some && !every) {
      for_each_leaf([&](auto& x) { confine(owned, x); }, own);
    }
    return widen<Result>(unpack(arm, own));
  };
  Result taken{};
  Result other{};
  if (some) {
    taken = run(yes, mask);
  }
  if (!every) {
    other = run(no, !mask);
  }
  for_each_leaf([&](Pack& a, Pack b) { a = pick(mask, a, b); }, taken, other);
  return taken;
}

template <class State, class Going, class Step>
State run_loop(double, State state, Going& going, Step& step, int cap) {
  for (double n = 1; unpack(going, state); ++n) {
    if (n > cap) {
      for_each_leaf([](double& x) { x = std::numeric_limits<double>::quiet_NaN(); }, state);
      break;
    }
    state = widen<State>(unpack([&](const auto&... s) { return step(n, s...); }, state));
  }
  return state;
}

// An element that has finished keeps its state, so it ends as it would on the double lane.
template <class State, class Going, class Step>
State run_loop(Pack, State state, Going& going, Step& step, int cap) {
  for (double n = 1;; ++n) {
    const PackMask active = unpack(going, state);
    if (!any(active)) {
      break;
    }
    if (n > cap) {
      const double nan = std::numeric_limits<double>::quiet_NaN();
      for_each_leaf([&](Pack& x) { x = pick(active, nan, x); }, state);
      break;
    }
    auto next = widen<State>(unpack([&](const auto&... s) { return step(n, s...); }, state));
    for_each_leaf([&](Pack& x, Pack stepped) { x = pick(active, stepped, x); }, state, next);
  }
  return state;
}

}  // namespace gemel::host
