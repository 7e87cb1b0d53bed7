// What CVODES and IDAS share: ownership, errors, and the vector and linear solver for a Stack.
// Only compiled code includes this.
#pragma once
#ifdef GEMEL_SUNDIALS

#include <stan/math/solvers/trajectory.hpp>

#include <sundials/sundials_linearsolver.h>
#include <sundials/sundials_nvector.h>
#include <sunmatrix/sunmatrix_dense.h>

#include <exception>
#include <memory>
#include <vector>

namespace gemel {

// A jump in the derivative takes many cuts of the step to cross at a tight tolerance.
inline constexpr int most_failures_in_step = 100;

// A context, and everything made in it.
class Sundials {
 public:
  using FlagName = char* (*)(long);

  GEMEL_API Sundials(const char* function, FlagName flag_name);
  Sundials(const Sundials&) = delete;
  Sundials& operator=(const Sundials&) = delete;
  GEMEL_API ~Sundials();

  SUNContext context() const { return context_; }

  // Releases the object later, in reverse order of making.
  template <class T>
  T* own(T* object, auto release) {
    if (object == nullptr) {
      throw std::bad_alloc();
    }
    owned_.push_back(std::shared_ptr<void>(object, release));
    return object;
  }

  // A copy of x. Its weighted norm is that of its worst row.
  GEMEL_API N_Vector vector(host::ConstPanel x);

  // The solver takes this square matrix for each row of a vector.
  GEMEL_API SUNMatrix matrix(Index size);
  GEMEL_API SUNLinearSolver linear_solver(Index size);

  // A callback's status. `body` returns false to ask for a shorter step. An exception must not
  // unwind through C, so it stops the solver and waits for check.
  int guard(const auto& body) noexcept {
    try {
      return body() ? 0 : 1;
    } catch (...) {
      thrown_ = std::current_exception();
      return -1;
    }
  }

  // Throws what a callback threw, or else std::domain_error if the flag is a failure.
  GEMEL_API void check(int flag, double t);

 private:
  const char* function_;
  FlagName flag_name_;
  SUNContext context_ = nullptr;
  std::vector<std::shared_ptr<void>> owned_;
  std::exception_ptr thrown_;
};

// The elements of a vector from Sundials::vector, or of a clone.
inline host::Panel<double> panel_in(N_Vector x) {
  return *static_cast<const host::Panel<double>*>(x->content);
}

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/solvers/sundials.cpp>
#endif
#endif
