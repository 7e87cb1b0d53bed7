#ifndef GEMEL_CPU_CHOLESKY_CPP
#define GEMEL_CPU_CHOLESKY_CPP
#include <stan/math/cpu/cholesky.hpp>

#include <stan/math/cpu/handover.hpp>

#include <algorithm>
#include <cmath>

namespace gemel::host {
namespace detail {

inline constexpr Index largest_unblocked_cholesky = 8;

// Halving the matrix leaves nearly all of the work in products.
inline bool cholesky_by_halves(Panel<double> a) {
  if (a.rows <= largest_unblocked_cholesky) {
    return cholesky_by_columns(a);
  }
  const Index head = panel_split(a.rows);
  const Index rest = a.rows - head;
  const Panel<double> top = a.block(0, 0, head, head);
  const Panel<double> below = a.block(head, 0, rest, head);
  const Panel<double> bottom = a.block(head, head, rest, rest);
  if (!cholesky_by_halves(top)) {
    return false;
  }
  solve_triangular({top}, below.transposed());
  add_lower_product(bottom, -1, below, below.transposed());
  return cholesky_by_halves(bottom);
}

// The steps above in reverse. On entry the lower triangle of g is the adjoint of l. On return g is
// the adjoint of a's lower triangle plus its transpose.
inline void reverse_cholesky(ConstPanel l, Panel<double> g) {
  const Index size = l.rows;
  if (size <= largest_unblocked_cholesky) {
    for (Index j = size - 1; j >= 0; --j) {
      double diagonal = g(j, j);
      for (Index i = j + 1; i < size; ++i) {
        double entry = g(i, j);
        for (Index k = j + 1; k < size; ++k) {
          entry -= g(i, k) * l(k, j);
        }
        g(i, j) = g(j, i) = entry / l(j, j);
        diagonal -= g(i, j) * l(i, j);
      }
      g(j, j) = diagonal / l(j, j);
    }
    return;
  }
  const Index head = panel_split(size);
  const Index rest = size - head;
  const ConstPanel l_top = l.block(0, 0, head, head);
  const ConstPanel l_below = l.block(head, 0, rest, head);
  const Panel<double> top = g.block(0, 0, head, head);
  const Panel<double> below = g.block(head, 0, rest, head);
  const Panel<double> beside = g.block(0, head, head, rest);
  const Panel<double> bottom = g.block(head, head, rest, rest);
  reverse_cholesky(l.block(head, head, rest, rest), bottom);
  add_panel_product(below, -1, bottom, l_below);
  solve_triangular(Triangle{l_top}.transposed(), below.transposed());
  copy_panel(below.transposed(), beside);
  add_lower_product(top, -1, beside, l_below);
  reverse_cholesky(l_top, top);
}

}  // namespace detail

GEMEL_API void check_finite_symmetric(const char* function, const char* name,
                                      const Span<double>& a) {
  check_rule(function, name, finite, a.matrix());
  check_symmetric(function, name, a);
}

GEMEL_API void cholesky_values(const char* function, const char* name, const Span<double>& a,
                               double* l) {
  if (a.rows > largest_kept_order && hand_over_cholesky(panel_of(a), constraint_tolerance, l)) {
    return;
  }
  const Panel<double> factor{l, a.rows, a.cols};
  copy_panel(panel_of(a).transposed(), factor);
  int broken = 0;
  for (Index i = 0; i < a.size(); ++i) {
    broken |= !(std::abs(a[i] - l[i]) <= constraint_tolerance);
    l[i] = a[i];
  }
  if (broken != 0) [[unlikely]] {
    check_finite_symmetric(function, name, a);
  }
  if (!detail::cholesky_by_halves(factor)) [[unlikely]] {
    reject_argument(function, name, "is not positive definite!");
  }
  clear_upper(factor);
}

GEMEL_API void pull_back_cholesky(Slots a, const Span<double>& l, const double* l_adjoint) {
  if (l.rows > largest_kept_order && hand_over_cholesky_adjoint(a, panel_of(l), l_adjoint)) {
    return;
  }
  const Scratch scratch;
  const Panel<double> g = arena_panel({l_adjoint, l.rows, l.cols});
  detail::reverse_cholesky(panel_of(l), g);
  for (Index j = 0; j < g.cols; ++j) {
    std::fill_n(g.at(0, j), j, 0.0);
    g(j, j) /= 2;
  }
  add_to_adjoints(a, g.data, g.size());
}

}  // namespace gemel::host
#endif
