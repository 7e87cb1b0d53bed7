#ifndef GEMEL_CPU_QR_CPP
#define GEMEL_CPU_QR_CPP
#include <stan/math/cpu/qr.hpp>

#include <stan/math/cpu/triangular.hpp>

namespace gemel::host {
namespace detail {

// Q = (Q1 Q2), where the reflections that fix Q1 also fix Q2. With their vectors as the columns of
// (Y1; Y2), z = Y2 inverse(Y1) with R's signs, and w = Q' dQ, the block w22 is
// z w12 + w21 z' - z w11 z'. So the adjoint of Q2 can be moved to Q1.
inline void fold_complement(const Reflections<double>& reflections, ConstPanel q,
                            ConstPanel q_adjoint, Panel<double> q1_adjoint) {
  const Index thin = q1_adjoint.cols;
  const Index rest = q.cols - thin;
  const Panel<double> z = arena_panel(reflections.packed.block(thin, 0, rest, thin));
  solve_triangular(Triangle{reflections.packed.block(0, 0, thin, thin), true, true}.transposed(),
                   z.transposed());
  for (Index i = 0; i < z.size(); ++i) {
    z.data[i] *= reflections.sign(i / rest);
  }
  const ConstPanel q1 = q.block(0, 0, q.rows, thin);
  const ConstPanel q2 = q.block(0, thin, q.rows, rest);
  const ConstPanel q2_adjoint = q_adjoint.block(0, thin, q.rows, rest);
  const Panel<double> pulled = arena_product(q2_adjoint, z);
  const Panel<double> turned = arena_product(q2, z);
  add_panel_product(q1_adjoint, -1, q1, arena_product(turned.transposed(), pulled));
  const Panel<double> across = arena_product(q2.transposed(), pulled);
  add_panel_product(across, -1, q2_adjoint.transposed(), turned);
  add_panel_product(across, -1, q2_adjoint.transposed(), q1);
  add_panel_product(q1_adjoint, 1, q2, across);
}

}  // namespace detail

GEMEL_API Reflections<double> fill_qr(ConstPanel a, Panel<double> q, Panel<double> r) {
  const Reflections<double> reflections(a);
  reflections.fill_q(q);
  reflections.fill_r(r);
  return reflections;
}

// For R = (U V) with U square, the adjoint of a's first columns is (dQ + Q m) inverse(U'), where d
// marks an adjoint and m mirrors the lower triangle of U dU' - dQ' Q. That of the rest is Q dV.
GEMEL_API void pull_back_qr(Slots a, const Reflections<double>& reflections, const VarSpan& q,
                            const VarSpan& r) {
  const Scratch scratch;
  const Index rows = q.rows;
  const Index thin = reflections.count();
  const Index beside = r.cols - thin;
  const Panel<double> a_adjoint = arena_zeros(rows, r.cols);
  const Panel<double> q1_adjoint = a_adjoint.block(0, 0, rows, thin);
  ConstPanel q1{q.data, rows, thin};
  if (q.cols == 0) {
    const Panel<double> formed = arena_zeros(rows, thin);
    reflections.fill_q(formed);
    q1 = formed;
  } else {
    copy_panel(adjoint_panel(q).block(0, 0, rows, thin), q1_adjoint);
  }
  if (q.cols > thin) {
    detail::fold_complement(reflections, panel_of(q), adjoint_panel(q), q1_adjoint);
  }
  const Panel<double> whole_r = arena_zeros(thin, r.cols);
  reflections.fill_r(whole_r);
  const ConstPanel u = whole_r.block(0, 0, thin, thin);
  const Panel<double> m = arena_zeros(thin, thin);
  if (r.rows > 0) {
    const ConstPanel v_adjoint = adjoint_panel(r).block(0, thin, thin, beside);
    if (beside > 0) {
      add_panel_product(a_adjoint.block(0, thin, rows, beside), 1, q1, v_adjoint);
      add_panel_product(
          q1_adjoint, 1, q1,
          arena_product(whole_r.block(0, thin, thin, beside), v_adjoint.transposed()));
    }
    add_lower_product(m, 1, u, adjoint_panel(r).block(0, 0, thin, thin).transposed());
  }
  add_lower_product(m, -1, q1_adjoint.transposed(), q1);
  mirror_lower(m);
  add_panel_product(q1_adjoint, 1, q1, m);
  solve_triangular({u, false}, q1_adjoint.transposed());
  add_to_adjoints(a, a_adjoint.data, a_adjoint.size());
}

}  // namespace gemel::host
#endif
