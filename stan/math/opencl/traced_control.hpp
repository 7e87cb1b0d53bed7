// Control flow on the kernel lane. lanes/host_control.hpp is its twin.
#pragma once

#include <stan/math/opencl/traced.hpp>

#include <limits>

namespace gemel::opencl {

Traced lane_of(TracedMask);

inline Traced pick(TracedMask mask, Traced yes, Traced no) {
  return builtin("select", "$0 ? $1 : $2", {mask, yes, no});
}

template <class Result, class Yes, class No, class... Inputs>
Result run_arms(TracedMask mask, Yes& yes, No& no, const Inputs&... inputs) {
  Graph& graph = Recording::graph();
  const Graph::Id branch = graph.begin_if(mask.id);
  graph.attribute(branch, "branch");
  auto taken = widen<Result>(yes(inputs...));
  graph.begin_else(branch);
  const auto other = widen<Result>(no(inputs...));
  graph.end_if(branch);
  for_each_leaf([&](Traced& a, Traced b) { a.id = graph.merge(branch, a.id, b.id); }, taken, other);
  return taken;
}

template <class State, class Going, class Step>
State run_loop(Traced, State state, Going& going, Step& step, int cap) {
  Graph& graph = Recording::graph();
  const Graph::Id loop = graph.begin_loop(cap);
  graph.attribute(loop, "iterate");
  for_each_leaf([&](Traced& x) { x.id = graph.carry(loop, x.id); }, state);
  graph.begin_step(loop, TracedMask(unpack(going, state)).id);
  const Traced n(Handle{graph.counter(loop)});
  const auto next = widen<State>(unpack([&](const auto&... s) { return step(n, s...); }, state));
  for_each_leaf([&](Traced x, Traced stepped) { graph.set_next(x.id, stepped.id); }, state, next);
  graph.end_loop(loop);
  const TracedMask unfinished(Handle{loop});
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for_each_leaf([&](Traced& x) { x = pick(unfinished, nan, x); }, state);
  return state;
}

}  // namespace gemel::opencl
