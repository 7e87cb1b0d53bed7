// A user's function as compiled solvers see it, and its derivatives at a point.
#pragma once

#include <stan/math/cpu/panel.hpp>
#include <stan/math/tape/control.hpp>

#include <cmath>

namespace gemel {

// f(t, x; parameters), from `inputs` numbers to `outputs` numbers.
class System {
 public:
  const char* function;  // the solver's name, for messages
  Index inputs;
  Index outputs;
  Span<Slot> parameters;

  System(const System&) = delete;
  System& operator=(const System&) = delete;

  virtual void evaluate(double t, const double* x, double* out) = 0;

  // The same on the tape, with x and then the parameters at consecutive slots from `first`.
  virtual void record(double t, const double* x, std::size_t first, var* out) = 0;

 protected:
  System(const char* name, Index input_count, Index output_count)
      : function(name), inputs(input_count), outputs(output_count) {}
  ~System() = default;
};

// A jet is a value followed by its derivatives in several directions. Jets are the columns of a
// matrix. For the forward sweep they are padded with zeros, to this height.
inline Index jet_height(Index directions) { return directions / 4 * 4 + 4; }

// One taping of a system, in a nested scope that lasts as long as this object. Its leaves are the
// inputs and then the parameters. Matrices are column-major.
class Linearisation {
 public:
  GEMEL_API Linearisation(System& system, double t, const double* x, double* values);

  // The gradient of weights' f at the leaves. It lasts until the next call.
  GEMEL_API const double* pull(const double* weights);

  // The first columns of the Jacobian, one for each leaf.
  GEMEL_API void jacobian(Index columns, double* out);

  // The outputs' padded jets, from the inputs'. The first directions are those of the parameters.
  // False if a result is not finite.
  GEMEL_API bool push(Span<double> jets, double* out);

 private:
  template <std::size_t quads>
  bool sweep_forward(Span<double> jets, Index row, Index parameter_row, double* out) const;
  GEMEL_API bool suits_forward(Index height) const;
  GEMEL_API bool push_forward(Span<double> jets, Index parameter_row, double* out) const;
  GEMEL_API host::Panel<double> gradients(Index leaves);

  stan::math::nested_rev_autodiff scope_;
  const System& system_;
  std::size_t first_;
  var* outputs_;
  bool is_swept_ = false;
};

inline bool all_finite(const double* x, Index count) {
  int broken = 0;
  for (Index i = 0; i < count; ++i) {
    broken |= !(std::abs(x[i]) < INFINITY);
  }
  return broken == 0;
}

// Makes variables of jets on the arena, whose directions are the sources. The result has `rows`
// rows.
GEMEL_API VarSpan record_jets(host::ConstPanel jets, Index rows, Span<Slot> sources);

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/solvers/system.cpp>
#endif
