// Ordinary differential equations. The function is f(t, y, msgs, args...).
#pragma once

#include <stan/math/solvers/doubling.hpp>
#include <stan/math/solvers/multistep.hpp>
#include <stan/math/solvers/runge_kutta.hpp>

#include <ostream>
#include <vector>

namespace gemel {

inline constexpr StepControls explicit_defaults{1e-6, 1e-6, 1e6};
inline constexpr StepControls multistep_defaults{1e-10, 1e-10, 1e8};

template <class Like, class S>
std::vector<StateLike<Like, S>> all_states(const VarSpan& states) {
  std::vector<StateLike<Like, S>> result;
  result.reserve(states.cols);
  for (Index j = 0; j < states.cols; ++j) {
    result.push_back(state_at<Like, S>(states, j));
  }
  return result;
}

// The function with its stream bound. The adjoint solver keeps this until the sweep.
template <class F>
auto ode_call(const F& f, std::ostream* msgs) {
  return [f, msgs](const auto& t, const auto& y, const auto&... args) {
    return f(t, y, msgs, args...);
  };
}

template <class F>
auto array_ode_call(const F& f, std::ostream* msgs) {
  return [&f, msgs](const auto& t, const auto& y, const auto&... args) {
    return f(t, y, args..., msgs);
  };
}

template <OdeMethod method, class Call, class Y, class T0, class T, class... Args>
auto solve_ode(const char* function, const StepControls& controls, const Call& call, const Y& y0,
               const T0& t0, const std::vector<T>& ts, const Args&... args) {
  using S = DeepScalar<Y, T0, T, Args...>;
  if constexpr (Forward<S>) {
    const auto value = [](const auto& x) { return widen<S>(x).val_; };
    // A time's tangent moves the state along the trajectory.
    const auto shifted = [&]<class Time>(auto parts, const Time& t, double sign) {
      if constexpr (Active<Time>) {
        const auto slope = call_on_values<S>(call, t, join_duals<S>(parts), args...);
        stan::math::check_size_match(function, "The function's result", slope.size(), "the state",
                                     y0.size());
        for (Index i = 0; i < std::ssize(slope); ++i) {
          parts[2 * i + 1] += sign * slope[i] * widen<S>(t).d_;
        }
      }
      return parts;
    };
    const auto states = solve_ode<method>(
        function, controls, doubled_call(call, args...), shifted(split_duals<S>(y0), t0, -1),
        map_active(value, t0), map_active(value, ts), split_parameters<S>(args...));
    std::vector<StateLike<Y, S>> result;
    for (std::size_t i = 0; i < ts.size(); ++i) {
      result.push_back(join_duals<S>(shifted(states[i], ts[i], 1)));
    }
    return result;
  } else {
    constexpr bool is_explicit =
        method == OdeMethod::dormand_prince || method == OdeMethod::cash_karp;
    constexpr SystemUse use = is_explicit && !Var<S> ? SystemUse::values : SystemUse::derivatives;
    const Scratch<!Var<S>> scratch;
    BoundSystem<use, StateLike<Y, double>, Call, Args...> system(function, y0.size(), y0.size(),
                                                                 call, args...);
    const InitialValueProblem problem{
        system, host::any_operand(y0), host::any_operand(t0), host::any_operand(ts), controls,
        Var<S>};
    if constexpr (is_explicit) {
      return all_states<Y, S>(solve_runge_kutta(problem, method));
    } else {
      require_sundials<Call>();
      return all_states<Y, S>(solve_multistep(problem, method));
    }
  }
}

}  // namespace gemel

namespace stan::math {

auto ode_rk45(const auto& f, const gemel::ColVector auto& y0, const gemel::Real auto& t0,
              const gemel::Array auto& ts, std::ostream* msgs, const auto&... args) {
  return gemel::solve_ode<gemel::OdeMethod::dormand_prince>(
      "ode_rk45", gemel::explicit_defaults, gemel::ode_call(f, msgs), y0, t0, ts, args...);
}

auto ode_rk45_tol(const auto& f, const gemel::ColVector auto& y0, const gemel::Real auto& t0,
                  const gemel::Array auto& ts, double rel_tol, double abs_tol, double max_num_steps,
                  std::ostream* msgs, const auto&... args) {
  return gemel::solve_ode<gemel::OdeMethod::dormand_prince>(
      "ode_rk45_tol", {rel_tol, abs_tol, max_num_steps}, gemel::ode_call(f, msgs), y0, t0, ts,
      args...);
}

auto ode_ckrk(const auto& f, const gemel::ColVector auto& y0, const gemel::Real auto& t0,
              const gemel::Array auto& ts, std::ostream* msgs, const auto&... args) {
  return gemel::solve_ode<gemel::OdeMethod::cash_karp>(
      "ode_ckrk", gemel::explicit_defaults, gemel::ode_call(f, msgs), y0, t0, ts, args...);
}

auto ode_ckrk_tol(const auto& f, const gemel::ColVector auto& y0, const gemel::Real auto& t0,
                  const gemel::Array auto& ts, double rel_tol, double abs_tol, double max_num_steps,
                  std::ostream* msgs, const auto&... args) {
  return gemel::solve_ode<gemel::OdeMethod::cash_karp>(
      "ode_ckrk_tol", {rel_tol, abs_tol, max_num_steps}, gemel::ode_call(f, msgs), y0, t0, ts,
      args...);
}

auto ode_adams(const auto& f, const gemel::ColVector auto& y0, const gemel::Real auto& t0,
               const gemel::Array auto& ts, std::ostream* msgs, const auto&... args) {
  return gemel::solve_ode<gemel::OdeMethod::adams>("ode_adams", gemel::multistep_defaults,
                                                   gemel::ode_call(f, msgs), y0, t0, ts, args...);
}

auto ode_adams_tol(const auto& f, const gemel::ColVector auto& y0, const gemel::Real auto& t0,
                   const gemel::Array auto& ts, double rel_tol, double abs_tol,
                   double max_num_steps, std::ostream* msgs, const auto&... args) {
  return gemel::solve_ode<gemel::OdeMethod::adams>("ode_adams_tol",
                                                   {rel_tol, abs_tol, max_num_steps},
                                                   gemel::ode_call(f, msgs), y0, t0, ts, args...);
}

auto ode_bdf(const auto& f, const gemel::ColVector auto& y0, const gemel::Real auto& t0,
             const gemel::Array auto& ts, std::ostream* msgs, const auto&... args) {
  return gemel::solve_ode<gemel::OdeMethod::bdf>("ode_bdf", gemel::multistep_defaults,
                                                 gemel::ode_call(f, msgs), y0, t0, ts, args...);
}

auto ode_bdf_tol(const auto& f, const gemel::ColVector auto& y0, const gemel::Real auto& t0,
                 const gemel::Array auto& ts, double rel_tol, double abs_tol, double max_num_steps,
                 std::ostream* msgs, const auto&... args) {
  return gemel::solve_ode<gemel::OdeMethod::bdf>("ode_bdf_tol", {rel_tol, abs_tol, max_num_steps},
                                                 gemel::ode_call(f, msgs), y0, t0, ts, args...);
}

template <gemel::ColVector Y, gemel::Real T0, gemel::Real T, class... Args>
auto ode_adjoint_tol_ctl(const auto& f, const Y& y0, const T0& t0, const std::vector<T>& ts,
                         double rel_tol_forward, const Eigen::VectorXd& abs_tol_forward,
                         double rel_tol_backward, const Eigen::VectorXd& abs_tol_backward,
                         double rel_tol_quadrature, double abs_tol_quadrature, double max_num_steps,
                         long num_steps_between_checkpoints, int interpolation_polynomial,
                         int solver_forward, int solver_backward, std::ostream* msgs,
                         const Args&... args) {
  using S = gemel::DeepScalar<Y, T0, T, Args...>;
  static_assert(!gemel::Forward<S>,
                "ode_adjoint_tol_ctl has no forward mode, so no autodiff Hessian: use "
                "ode_adams_tol or ode_bdf_tol");
  gemel::require_sundials<S>();
  const auto call = gemel::ode_call(f, msgs);
  const auto solve = [&](auto& system) {
    // The vector of absolute tolerances replaces the scalar.
    const gemel::StepControls controls{rel_tol_forward, 1, max_num_steps};
    return gemel::all_states<Y, S>(gemel::solve_adjoint(
        {system, gemel::host::any_operand(y0), gemel::host::any_operand(t0),
         gemel::host::any_operand(ts), controls, gemel::Var<S>},
        {gemel::span_of(abs_tol_forward), rel_tol_backward, gemel::span_of(abs_tol_backward),
         rel_tol_quadrature, abs_tol_quadrature, num_steps_between_checkpoints,
         interpolation_polynomial, solver_forward, solver_backward}));
  };
  constexpr auto use = gemel::Var<S> ? gemel::SystemUse::in_sweep : gemel::SystemUse::derivatives;
  using Bound = gemel::BoundSystem<use, Eigen::VectorXd, gemel::Bare<decltype(call)>, Args...>;
  const char* const function = "ode_adjoint_tol_ctl";
  if constexpr (gemel::Forward<S>) {
    return std::vector<gemel::StateLike<Y, S>>();  // so that the error above is the only one
  } else if constexpr (gemel::Var<S>) {
    return solve(*gemel::tape.make<Bound>(function, y0.size(), y0.size(), call, args...));
  } else {
    const gemel::Scratch scratch;
    Bound system(function, y0.size(), y0.size(), call, args...);
    return solve(system);
  }
}

// The older names take arrays, and their function is f(t, y, theta, x_r, x_i, msgs).

auto integrate_ode_rk45(const auto& f, const gemel::Array auto& y0, const gemel::Real auto& t0,
                        const gemel::Array auto& ts, const gemel::Array auto& theta,
                        const std::vector<double>& x_r, const std::vector<int>& x_i,
                        std::ostream* msgs = nullptr,
                        double rel_tol = gemel::explicit_defaults.relative_tolerance,
                        double abs_tol = gemel::explicit_defaults.absolute_tolerance,
                        double max_num_steps = gemel::explicit_defaults.max_steps) {
  return gemel::solve_ode<gemel::OdeMethod::dormand_prince>(
      "integrate_ode_rk45", {rel_tol, abs_tol, max_num_steps}, gemel::array_ode_call(f, msgs), y0,
      t0, ts, theta, x_r, x_i);
}

auto integrate_ode_adams(const auto& f, const gemel::Array auto& y0, const gemel::Real auto& t0,
                         const gemel::Array auto& ts, const gemel::Array auto& theta,
                         const std::vector<double>& x_r, const std::vector<int>& x_i,
                         std::ostream* msgs = nullptr,
                         double rel_tol = gemel::multistep_defaults.relative_tolerance,
                         double abs_tol = gemel::multistep_defaults.absolute_tolerance,
                         double max_num_steps = gemel::multistep_defaults.max_steps) {
  return gemel::solve_ode<gemel::OdeMethod::adams>(
      "integrate_ode_adams", {rel_tol, abs_tol, max_num_steps}, gemel::array_ode_call(f, msgs), y0,
      t0, ts, theta, x_r, x_i);
}

auto integrate_ode_bdf(const auto& f, const gemel::Array auto& y0, const gemel::Real auto& t0,
                       const gemel::Array auto& ts, const gemel::Array auto& theta,
                       const std::vector<double>& x_r, const std::vector<int>& x_i,
                       std::ostream* msgs = nullptr,
                       double rel_tol = gemel::multistep_defaults.relative_tolerance,
                       double abs_tol = gemel::multistep_defaults.absolute_tolerance,
                       double max_num_steps = gemel::multistep_defaults.max_steps) {
  return gemel::solve_ode<gemel::OdeMethod::bdf>(
      "integrate_ode_bdf", {rel_tol, abs_tol, max_num_steps}, gemel::array_ode_call(f, msgs), y0,
      t0, ts, theta, x_r, x_i);
}

}  // namespace stan::math
