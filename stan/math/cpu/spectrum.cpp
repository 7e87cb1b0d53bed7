#ifndef GEMEL_CPU_SPECTRUM_CPP
#define GEMEL_CPU_SPECTRUM_CPP
#include <stan/math/cpu/spectrum.hpp>

#include <stan/math/cpu/cholesky.hpp>

#include <algorithm>
#include <cstring>

namespace gemel::host {

GEMEL_API void fill_spectrum(const char* function, Span<double> a, double* values,
                             double* vectors) {
  if (a.size() == 0) {
    return;
  }
  // Programs ask for the vectors and the values of one matrix in two calls, so the last
  // decomposition with vectors is kept.
  thread_local Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver;
  thread_local std::vector<double> solved;
  if (std::ssize(solved) != a.size() ||
      std::memcmp(solved.data(), a.data, a.size() * sizeof(double)) != 0) {
    check_finite_symmetric(function, "Matrix", a);
    solved.clear();
    solver.compute(a.matrix(),
                   vectors != nullptr ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
    if (solver.info() != Eigen::Success) {
      reject_argument(function, "Matrix", "has eigenvalues that did not converge!");
    }
    if (vectors != nullptr) {
      solved.assign(a.data, a.data + a.size());
    }
  }
  std::copy_n(solver.eigenvalues().data(), a.rows, values);
  if (vectors != nullptr) {
    std::copy_n(solver.eigenvectors().data(), a.size(), vectors);
  }
}

// The adjoint is v m v', where m has the values' adjoint on its diagonal.
GEMEL_API void pull_back_spectrum(Slots a, const VarSpan& values, const double* vectors,
                                  const double* vectors_adjoint) {
  const Scratch scratch;
  const Index size = values.size();
  const ConstPanel v{vectors, size, size};
  const Panel<double> half = arena_zeros(size, size);
  for (Index j = 0; j < size; ++j) {
    const double weight = tape.adjoints()[values.slots[j]];
    std::transform(v.at(0, j), v.at(0, j) + size, half.at(0, j),
                   [=](double x) { return x * weight; });
  }
  if (vectors_adjoint != nullptr) {
    const Panel<double> m = arena_product(v.transposed(), {vectors_adjoint, size, size});
    for (Index j = 0; j < size; ++j) {
      m(j, j) = 0;
      for (Index i = 0; i < j; ++i) {
        // Equal values do no harm if nothing depends on a turn of one vector towards the other.
        const double turn = m(i, j) - m(j, i);
        m(i, j) = m(j, i) = turn == 0 ? 0 : turn / (2 * (values[j] - values[i]));
      }
    }
    add_panel_product(half, 1, v, m);
  }
  const Panel<double> whole = arena_product(half, v.transposed());
  add_to_adjoints(a, whole.data, whole.size());
}

}  // namespace gemel::host
#endif
