// Algebraic equations f(y, msgs, args...) = 0.
#pragma once

#include <stan/math/solvers/doubling.hpp>
#include <stan/math/solvers/roots.hpp>

#include <ostream>
#include <vector>

namespace gemel {

inline constexpr RootControls newton_defaults{RootMethod::newton, 1e-3};
inline constexpr RootControls powell_defaults{RootMethod::powell, 1e-10};

template <class Call, class Y, class... Args>
auto solve_algebra(const char* function, const RootControls& controls, const Call& call,
                   const Y& guess, const Args&... args) {
  using S = DeepScalar<Y, Args...>;
  if constexpr (Forward<S>) {
    // The values go first, so that the tangents cannot lead the search to another root.
    const Eigen::VectorXd root = std::apply(
        [&](const auto&... each) { return solve_algebra(function, controls, call, each...); },
        map_arguments([](const auto& x) { return plain_value(x); }, guess, args...));
    return join_duals<S>(solve_algebra(function, controls, doubled_call(call, args...),
                                       split_duals<Dual<double>>(root),
                                       split_parameters<S>(args...)));
  } else {
    const Scratch<!Var<S>> scratch;
    BoundSystem<SystemUse::derivatives, Eigen::VectorXd, Call, Args...> system(
        function, guess.size(), guess.size(), call, args...);
    return state_at<Y, S>(find_root(system, host::any_operand(guess), controls, Var<S>), 0);
  }
}

template <class F>
auto algebra_call(const F& f, std::ostream* msgs) {
  return [&f, msgs](double, const auto& y, const auto&... args) { return f(y, msgs, args...); };
}

template <class F>
auto array_algebra_call(const F& f, std::ostream* msgs) {
  return [&f, msgs](double, const auto& y, const auto&... args) { return f(y, args..., msgs); };
}

}  // namespace gemel

namespace stan::math {

auto solve_newton(const auto& f, const gemel::ColVector auto& guess, std::ostream* msgs,
                  const auto&... args) {
  return gemel::solve_algebra("solve_newton", gemel::newton_defaults, gemel::algebra_call(f, msgs),
                              guess, args...);
}

auto solve_newton_tol(const auto& f, const gemel::ColVector auto& guess, double scaling_step,
                      double f_tol, double max_num_steps, std::ostream* msgs, const auto&... args) {
  return gemel::solve_algebra("solve_newton_tol",
                              {gemel::RootMethod::newton, scaling_step, f_tol, max_num_steps},
                              gemel::algebra_call(f, msgs), guess, args...);
}

auto solve_powell(const auto& f, const gemel::ColVector auto& guess, std::ostream* msgs,
                  const auto&... args) {
  return gemel::solve_algebra("solve_powell", gemel::powell_defaults, gemel::algebra_call(f, msgs),
                              guess, args...);
}

auto solve_powell_tol(const auto& f, const gemel::ColVector auto& guess, double rel_tol,
                      double f_tol, double max_num_steps, std::ostream* msgs, const auto&... args) {
  return gemel::solve_algebra("solve_powell_tol",
                              {gemel::RootMethod::powell, rel_tol, f_tol, max_num_steps},
                              gemel::algebra_call(f, msgs), guess, args...);
}

// The older names' function is f(y, theta, x_r, x_i, msgs).

auto algebra_solver_newton(const auto& f, const gemel::ColVector auto& guess,
                           const gemel::ColVector auto& theta, const std::vector<double>& x_r,
                           const std::vector<int>& x_i, std::ostream* msgs = nullptr,
                           double scaling_step = gemel::newton_defaults.step_tolerance,
                           double f_tol = gemel::newton_defaults.function_tolerance,
                           double max_num_steps = gemel::newton_defaults.max_steps) {
  return gemel::solve_algebra("algebra_solver_newton",
                              {gemel::RootMethod::newton, scaling_step, f_tol, max_num_steps},
                              gemel::array_algebra_call(f, msgs), guess, theta, x_r, x_i);
}

auto algebra_solver(const auto& f, const gemel::ColVector auto& guess,
                    const gemel::ColVector auto& theta, const std::vector<double>& x_r,
                    const std::vector<int>& x_i, std::ostream* msgs = nullptr,
                    double rel_tol = gemel::powell_defaults.step_tolerance,
                    double f_tol = gemel::powell_defaults.function_tolerance,
                    double max_num_steps = gemel::powell_defaults.max_steps) {
  return gemel::solve_algebra("algebra_solver",
                              {gemel::RootMethod::powell, rel_tol, f_tol, max_num_steps},
                              gemel::array_algebra_call(f, msgs), guess, theta, x_r, x_i);
}

}  // namespace stan::math
