#ifndef GEMEL_CPU_PSEUDOINVERSE_CPP
#define GEMEL_CPU_PSEUDOINVERSE_CPP
#include <stan/math/cpu/pseudoinverse.hpp>

#include <stan/math/cpu/factors.hpp>
#include <stan/math/cpu/qr.hpp>
#include <stan/math/cpu/svd.hpp>

#include <algorithm>

namespace gemel::host {
namespace detail {

// A wide matrix is taken as its transpose, so that no product has the longer side twice.
template <class T>
Panel<T> transposed_if(bool wide, Panel<T> x) {
  return wide ? x.transposed() : x;
}

// The inverse at full rank, which is far cheaper than singular values.
inline void invert_full_rank(Span<double> a, Panel<double> x) {
  if (a.rows == a.cols) {
    copy_panel(Factors::of("", MatrixForm::general, a).transposed_inverse(), x.transposed());
    return;
  }
  const ConstPanel tall = transposed_if(a.rows < a.cols, panel_of(a));
  const Panel<double> q = arena_zeros(tall.rows, tall.cols);
  const Panel<double> r = arena_zeros(tall.cols, tall.cols);
  fill_qr(tall, q, r);
  solve_triangular({r, false}, q.transposed());
  copy_panel(q.transposed(), transposed_if(a.rows < a.cols, x));
}

}  // namespace detail

GEMEL_API Index fill_pseudoinverse(const char* function, Span<double> a, double* x) {
  const Scratch scratch;
  const Panel<double> result{x, a.cols, a.rows};
  const Index count = std::min(a.rows, a.cols);
  const double tolerance = epsilon * static_cast<double>(std::max(a.rows, a.cols));
  detail::invert_full_rank(a, result);
  // The product of the norms bounds the condition number. This is false for NaN too.
  if (std::sqrt(dot(a.data, a.data, a.size()) * dot(x, x, a.size())) * tolerance < 1e-3) {
    return count;
  }
  const Panel<double> u = arena_zeros(a.rows, count);
  const Panel<double> v = arena_zeros(a.cols, count);
  double* const s = tape.allocate<double>(count);
  fill_svd(function, a, u.data, s, v.data);
  Index rank = 0;
  for (; rank < count && s[rank] > tolerance * s[0]; ++rank) {
    std::for_each_n(v.at(0, rank), v.rows, [&](double& element) { element /= s[rank]; });
  }
  std::fill_n(x, result.size(), 0.0);
  add_panel_product(result, 1, v.block(0, 0, v.rows, rank),
                    u.block(0, 0, u.rows, rank).transposed());
  return rank;
}

GEMEL_API void pull_back_pseudoinverse(const VarSpan& a, const VarSpan& x, Index rank) {
  const Scratch scratch;
  const bool wide = a.rows < a.cols;
  const ConstPanel tall = detail::transposed_if(wide, panel_of(a));
  const ConstPanel inverse = detail::transposed_if(wide, panel_of(x));
  const ConstPanel upstream = detail::transposed_if(wide, adjoint_panel(x));
  const Panel<double> a_adjoint = arena_zeros(a.rows, a.cols);
  const Panel<double> target = detail::transposed_if(wide, a_adjoint);
  if (rank < tall.rows) {
    add_panel_product(target, 1, upstream.transposed(),
                      arena_product(inverse, inverse.transposed()));
    add_panel_product(target, -1, tall, arena_product(inverse, target));
  }
  const Panel<double> inner = arena_product(upstream, inverse.transposed(), -1);
  if (rank < tall.cols) {
    const Panel<double> projection = arena_product(inverse, tall);
    for (Index i = 0; i < tall.cols; ++i) {
      projection(i, i) -= 1;
    }
    add_panel_product(inner, 1, arena_panel(inner.transposed()), projection);
  }
  add_panel_product(target, 1, inverse.transposed(), inner);
  add_to_adjoints(a.slots, a_adjoint.data, a_adjoint.size());
}

}  // namespace gemel::host
#endif
