// The one template between a user's function and the compiled solvers.
#pragma once

#include <stan/math/cpu/operand.hpp>
#include <stan/math/names/checks.hpp>
#include <stan/math/solvers/arguments.hpp>
#include <stan/math/solvers/system.hpp>

#include <stdexcept>

namespace gemel {

// The state that a user's function takes: an array if Like is one, and otherwise a vector.
template <class Like, class S>
using StateLike = std::conditional_t<Array<Like>, std::vector<S>, Eigen::Matrix<S, Dynamic, 1>>;

// What a solver needs of a system. The less it needs, the less is compiled or copied.
enum class SystemUse {
  values,
  derivatives,
  in_sweep,  // derivatives, after the caller's arguments have gone
};

// call(t, x, args...), where x is a state like Like, and so is the result.
template <SystemUse use, class Like, class Call, class... Args>
class BoundSystem final : public System {
 public:
  BoundSystem(const char* name, Index input_count, Index output_count, const Call& call,
              const Args&... args)
      : System(name, input_count, output_count),
        call_(call),
        arguments_(args...),
        values_(input_count),
        vars_(use == SystemUse::values ? 0 : input_count) {
    parameters = arguments_.slots();
  }

  void evaluate(double t, const double* x, double* out) override {
    const Scratch scratch;
    std::copy_n(x, inputs, values_.data());
    run(t, values_, arguments_.values(), out);
  }

  void record(double t, const double* x, std::size_t first, var* out) override {
    if constexpr (use == SystemUse::values) {
      throw std::logic_error("A system bound for its values was differentiated");
    } else {
      for (Index i = 0; i < inputs; ++i) {
        vars_[i] = {x[i], AtSlot{first + i}};
      }
      run(t, vars_, arguments_.vars_at(first + inputs), out);
    }
  }

 private:
  void run(double t, const auto& x, const auto& arguments, auto* out) const {
    const auto result = std::apply(
        [&](const auto&... args) { return stan::math::eval(call_(t, x, args...)); }, arguments);
    stan::math::check_size_match(function, "The function's result", result.size(), "the state",
                                 outputs);
    for (Index i = 0; i < outputs; ++i) {
      out[i] = result[i];
    }
  }

  Call call_;
  HeldArguments<use == SystemUse::in_sweep, Args...> arguments_;
  StateLike<Like, double> values_;
  StateLike<Like, var> vars_;
};

// Column j of a solver's result, as a state of data or of vars.
template <class Like, class S>
StateLike<Like, S> state_at(const VarSpan& states, Index j) {
  StateLike<Like, S> state(states.rows);
  for (Index i = 0; i < states.rows; ++i) {
    if constexpr (Var<S>) {
      state[i] = states.element(i + j * states.rows);
    } else {
      state[i] = states[i + j * states.rows];
    }
  }
  return state;
}

}  // namespace gemel
