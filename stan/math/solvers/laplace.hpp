// The Laplace approximation to a latent Gaussian model, theta ~ normal(0, K).
#pragma once

#include <stan/math/solvers/system.hpp>

namespace gemel {

// A log likelihood of theta, which is taped at consecutive slots from `first`.
class LatentLikelihood {
 public:
  Span<Slot> parameters;

  LatentLikelihood() = default;
  LatentLikelihood(const LatentLikelihood&) = delete;
  LatentLikelihood& operator=(const LatentLikelihood&) = delete;

  // With its derivative along v. The parameters are taken as data.
  virtual Dual<var> along(Span<double> theta, std::size_t first, const double* v) = 0;

  // With its derivatives along v, then w. The parameters are at the slots after theta's.
  virtual Dual<Dual<var>> along_both(Span<double> theta, std::size_t first, const double* v,
                                     const double* w) = 0;

 protected:
  ~LatentLikelihood() = default;
};

struct LaplaceControls {
  std::optional<Span<double>> start;
  double tolerance = 0x1p-26;
  int max_steps = 500;
  int solver = 1;
  int max_line_steps = 1000;
  bool allows_fallback = true;
};

struct LaplaceProblem {
  const char* function;
  LatentLikelihood& likelihood;
  host::DenseOperand covariance;
  Index block_size;  // of the likelihood's Hessian
  LaplaceControls controls;
};

GEMEL_API double laplace_value(const LaplaceProblem& problem);
GEMEL_API var laplace_variable(const LaplaceProblem& problem);

// Turns standard normal draws into one from the approximate posterior of theta.
GEMEL_API void laplace_draw(const LaplaceProblem& problem, double* draws);

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/solvers/laplace.cpp>
#endif
