#ifndef GEMEL_CPU_SVD_CPP
#define GEMEL_CPU_SVD_CPP
#include <stan/math/cpu/svd.hpp>

#include <stan/math/cpu/check.hpp>

namespace gemel::host {
namespace detail {

// A zero adjoint stays zero where the derivative does not exist.
inline double pull_over(double pull, double gap) { return pull == 0 ? 0 : pull / gap; }

// Adds (du - u projected) inverse(diag(s)) v', where du is the adjoint of u and projected = u' du.
inline void add_outside_span(Panel<double> target, const VarSpan& u, ConstPanel projected,
                             Span<double> s, ConstPanel v) {
  if (u.rows > u.cols) {
    const Panel<double> outside = arena_panel(adjoint_panel(u));
    add_panel_product(outside, -1, panel_of(u), projected);
    for (Index j = 0; j < u.cols; ++j) {
      for (Index i = 0; i < u.rows; ++i) {
        outside(i, j) = pull_over(outside(i, j), s[j]);
      }
    }
    add_panel_product(target, 1, outside, v.transposed());
  }
}

}  // namespace detail

// The signs of the vectors are whatever this algorithm gives, as they are in Stan Math.
GEMEL_API void fill_svd(const char* function, Span<double> a, double* u, double* s, double* v) {
  check_rule(function, "Matrix", finite, a.matrix());
  if (a.size() == 0) {
    return;
  }
  thread_local Eigen::JacobiSVD<Eigen::MatrixXd> solver;
  thread_local Eigen::MatrixXd copy;
  copy = a.matrix();
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // Eigen 3.4 has no other way
  solver.compute(copy, u != nullptr ? Eigen::ComputeThinU | Eigen::ComputeThinV : 0);
#pragma GCC diagnostic pop
  std::copy_n(solver.singularValues().data(), solver.singularValues().size(), s);
  if (u != nullptr) {
    std::copy_n(solver.matrixU().data(), solver.matrixU().size(), u);
    std::copy_n(solver.matrixV().data(), solver.matrixV().size(), v);
  }
}

// The adjoint is u m v', where m has the values' adjoint on its diagonal, plus what moves the
// vectors out of their span.
GEMEL_API void pull_back_svd(Slots a, const VarSpan& u, const VarSpan& s, const VarSpan& v) {
  const Scratch scratch;
  const Panel<double> left = arena_product(panel_of(u).transposed(), adjoint_panel(u));
  const Panel<double> right = arena_product(panel_of(v).transposed(), adjoint_panel(v));
  const Panel<double> m = arena_zeros(s.size(), s.size());
  for (Index j = 0; j < m.cols; ++j) {
    m(j, j) = adjoint_panel(s)(j, 0);
    for (Index i = 0; i < j; ++i) {
      const double u_turn = left(i, j) - left(j, i);
      const double v_turn = right(i, j) - right(j, i);
      const double together = detail::pull_over(u_turn + v_turn, 2 * (s[j] - s[i]));
      const double apart = detail::pull_over(u_turn - v_turn, 2 * (s[j] + s[i]));
      m(i, j) = together + apart;
      m(j, i) = together - apart;
    }
  }
  const Panel<double> whole =
      arena_product(arena_product(panel_of(u), m), panel_of(v).transposed());
  detail::add_outside_span(whole, u, left, s, panel_of(v));
  detail::add_outside_span(whole.transposed(), v, right, s, panel_of(u));
  add_to_adjoints(a, whole.data, whole.size());
}

}  // namespace gemel::host
#endif
