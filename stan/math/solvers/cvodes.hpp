// Steps of CVODES on a Stack. Only compiled code includes this.
#pragma once
#ifdef GEMEL_SUNDIALS

#include <stan/math/solvers/sundials.hpp>

#include <cvodes/cvodes.h>

namespace gemel {

// CVODES sees one system, and Newton's matrix repeats the state's for each sensitivity. That is its
// simultaneous corrector, with one call for each vector operation instead of one for each source.
class Cvodes : public Stepper {
 public:
  // The method is CV_ADAMS or CV_BDF.
  Cvodes(const InitialValueProblem& problem, const Stack& stack, int method)
      : stack_(stack),
        sundials_(problem.system.function, CVodeGetReturnFlagName),
        state_(sundials_.vector(stack.start)),
        memory_(sundials_.own(CVodeCreate(method, sundials_.context()),
                              [](void* memory) { CVodeFree(&memory); })),
        t_(problem.start[0]) {
    const Index size = problem.state.size();
    persevere_quietly(memory_);
    check(CVodeInit(memory_, slope, t_, state_));
    check(CVodeSetUserData(memory_, this));
    check(CVodeSStolerances(memory_, problem.controls.relative_tolerance,
                            problem.controls.absolute_tolerance));
    check(CVodeSetStopTime(memory_, problem.end()));
    check(CVodeSetLinearSolver(memory_, sundials_.linear_solver(size), sundials_.matrix(size)));
    check(CVodeSetJacFn(memory_, jacobian));
  }
  virtual ~Cvodes() = default;

  double advance(double next_output) override {
    check(CVode(memory_, next_output, state_, &t_, CV_ONE_STEP));
    return t_;
  }

  void read(double t, double* stack) override {
    check(CVodeGetDky(memory_, t, 0, state_));
    std::copy_n(panel_in(state_).data, stack_.length(), stack);
  }

 protected:
  void check(int flag) { sundials_.check(flag, t_); }

  void persevere_quietly(void* memory) {
#if SUNDIALS_VERSION_MAJOR < 7
    check(CVodeSetErrFile(memory, nullptr));
#endif
    check(CVodeSetMaxHnilWarns(memory, -1));
    check(CVodeSetMaxErrTestFails(memory, most_failures_in_step));
    check(CVodeSetMaxConvFails(memory, most_failures_in_step));
  }

  static int slope(double t, N_Vector y, N_Vector out, void* data) {
    Cvodes& self = *static_cast<Cvodes*>(data);
    return self.sundials_.guard(
        [&] { return self.stack_.evaluate(t, panel_in(y).data, panel_in(out).data); });
  }

  static int jacobian(double t, N_Vector y, N_Vector, SUNMatrix out, void* data, N_Vector, N_Vector,
                      N_Vector) {
    Cvodes& self = *static_cast<Cvodes*>(data);
    return self.sundials_.guard([&] {
      self.stack_.linearise(t, panel_in(y).data)
          .jacobian(panel_in(y).cols, SUNDenseMatrix_Data(out));
      return true;
    });
  }

  Stack stack_;
  Sundials sundials_;
  N_Vector state_;
  void* memory_;
  double t_;
};

}  // namespace gemel
#endif
