// Differential-algebraic equations of index 1. The residual is f(t, y, y', msgs, args...).
#pragma once

#include <stan/math/names/solvers/ode.hpp>

namespace gemel {

// The call takes the state and its slope as one vector.
template <class Call, class Y, class Slope, class... Args>
auto solve_residual(const char* function, const StepControls& controls, const Call& call,
                    const Y& y0, const Slope& yp0, double t0, const std::vector<double>& ts,
                    const Args&... args) {
  using S = DeepScalar<Y, Slope, Args...>;
  if constexpr (Forward<S>) {
    return map_outer(
        function, [](const auto& parts) { return join_duals<S>(parts); },
        solve_residual(function, controls, doubled_call(call, args...), split_duals<S>(y0),
                       split_duals<S>(yp0), t0, ts, split_parameters<S>(args...)));
  } else {
    require_sundials<Call>();
    const Scratch<!Var<S>> scratch;
    BoundSystem<SystemUse::derivatives, Eigen::VectorXd, Call, Args...> system(
        function, 2 * y0.size(), y0.size(), call, args...);
    // The equations fix the slope, so the solution does not depend on the one given.
    return all_states<Y, S>(solve_dae({system, host::any_operand(y0), host::any_operand(t0),
                                       host::any_operand(ts), controls, Var<S>},
                                      host::any_operand(yp0)));
  }
}

template <class F>
auto residual_call(const F& f, std::ostream* msgs) {
  return [&f, msgs]<class X>(double t, const X& both, const auto&... args) {
    const Index size = both.size() / 2;
    const X state = both.head(size);
    const X slope = both.tail(size);
    return Plain<decltype(f(t, state, slope, msgs, args...))>(f(t, state, slope, msgs, args...));
  };
}

}  // namespace gemel

namespace stan::math {

auto dae(const auto& f, const gemel::ColVector auto& y0, const gemel::ColVector auto& yp0,
         double t0, const std::vector<double>& ts, std::ostream* msgs, const auto&... args) {
  return gemel::solve_residual("dae", gemel::multistep_defaults, gemel::residual_call(f, msgs), y0,
                               yp0, t0, ts, args...);
}

auto dae_tol(const auto& f, const gemel::ColVector auto& y0, const gemel::ColVector auto& yp0,
             double t0, const std::vector<double>& ts, double rel_tol, double abs_tol,
             double max_num_steps, std::ostream* msgs, const auto&... args) {
  return gemel::solve_residual("dae_tol", {rel_tol, abs_tol, max_num_steps},
                               gemel::residual_call(f, msgs), y0, yp0, t0, ts, args...);
}

}  // namespace stan::math
