// The QR decomposition by Householder reflections, with its adjoint. R has no negative element on
// its diagonal. The derivatives are infinite or NaN where it has a zero there.
#pragma once

#include <stan/math/cpu/check.hpp>
#include <stan/math/cpu/dual_matrix.hpp>
#include <stan/math/cpu/panel.hpp>
#include <stan/math/cpu/reduce.hpp>
#include <stan/math/formulas/functions/power.hpp>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace gemel::host {

// Reflection k is I - weights[k] v v', where v is 1 at row k and column k of `packed` below it.
// The rest of `packed` is R, before any row is negated. S is double or an fvar.
template <class S>
struct Reflections {
  Panel<S> packed;
  S* weights;

  // On the arena.
  explicit Reflections(Panel<const S> a)
      : packed{tape.allocate<S>(a.size()), a.rows, a.cols}, weights(tape.allocate<S>(count())) {
    for (Index j = 0; j < a.cols; ++j) {
      for (Index i = 0; i < a.rows; ++i) {
        packed(i, j) = a(i, j);
      }
      for (Index k = 0; k < std::min(j, count()); ++k) {
        reflect(k, packed.at(0, j));
      }
      if (j < count()) {
        choose(j);
      }
    }
  }

  Index count() const { return std::min(packed.rows, packed.cols); }
  double sign(Index k) const { return k < count() && plain_value(packed(k, k)) < 0 ? -1 : 1; }

  // These fill the first columns of Q, and the first rows of R.
  void fill_q(Panel<S> q) const {
    std::fill_n(q.data, q.size(), S(0.0));
    for (Index j = 0; j < q.cols; ++j) {
      q(j, j) = sign(j);
      for (Index k = std::min(j, count() - 1); k >= 0; --k) {
        reflect(k, q.at(0, j));
      }
    }
  }

  void fill_r(Panel<S> r) const {
    for (Index j = 0; j < r.cols; ++j) {
      for (Index i = 0; i < r.rows; ++i) {
        r(i, j) = i <= j ? sign(i) * packed(i, j) : S(0.0);
      }
    }
  }

 private:
  void reflect(Index k, S* x) const {
    const S* const v = packed.at(0, k);
    const S along = weights[k] * (x[k] + dot_of(v + k + 1, x + k + 1, packed.rows - k - 1));
    x[k] -= along;
    for (Index i = k + 1; i < packed.rows; ++i) {
      x[i] -= along * v[i];
    }
  }

  void choose(Index k) {
    S* const x = packed.at(k, k);
    const Index size = packed.rows - k;
    double largest = 0;
    for (Index i = 0; i < size; ++i) {
      largest = std::max(largest, std::abs(plain_value(x[i])));
    }
    weights[k] = 0.0;
    if (largest == 0) {
      return;
    }
    std::transform(x, x + size, x, [=](const S& element) { return element / largest; });
    const S length = at_scalars<FunctionElement<Sqrt, 1>, false>({"qr"}, dot_of(x, x, size));
    const S image = plain_value(x[0]) >= 0 ? -length : length;
    const S inverse = 1.0 / (x[0] - image);
    std::transform(x + 1, x + size, x + 1, [&](const S& element) { return element * inverse; });
    weights[k] = (image - x[0]) / image;
    x[0] = image * largest;
  }
};

// Fills as many columns of q and rows of r as they have, which may be none.
GEMEL_API Reflections<double> fill_qr(ConstPanel a, Panel<double> q, Panel<double> r);

GEMEL_API void pull_back_qr(Slots a, const Reflections<double>& reflections, const VarSpan& q,
                            const VarSpan& r);

enum class QrPart { none, thin, full };

// The tuple of Q and R. A part that is not asked for is empty.
template <MatrixLike A>
auto qr_parts(const char* function, const A& a, QrPart q_part, QrPart r_part) {
  using S = ResultScalar<A>;
  const auto extent = [&](QrPart part) {
    return part == QrPart::none   ? 0
           : part == QrPart::thin ? std::min(a.rows(), a.cols())
                                  : a.rows();
  };
  const Index q_cols = extent(q_part);
  const Index r_rows = extent(r_part);
  const ScratchFor<S> scratch;
  const auto span = span_as<S>(a);
  check_rule(function, "Matrix", finite, span.matrix());
  if constexpr (Forward<S>) {
    std::tuple result{MatrixOf<S>(a.rows(), q_cols), MatrixOf<S>(r_rows, a.cols())};
    const Reflections<S> reflections({span.data, span.rows, span.cols});
    reflections.fill_q({std::get<0>(result).data(), a.rows(), q_cols});
    reflections.fill_r({std::get<1>(result).data(), r_rows, a.cols()});
    return result;
  } else {
    Output<Dynamic, Dynamic, A> q(a.rows(), q_cols);
    Output<Dynamic, Dynamic, A> r(r_rows, a.cols());
    [[maybe_unused]] const auto reflections =
        fill_qr(panel_of(span), {q.data, a.rows(), q_cols}, {r.data, r_rows, a.cols()});
    if constexpr (Active<A>) {
      tape.on_reverse([slots = span.slots, reflections, q = q.span(), r = r.span()] {
        pull_back_qr(slots, reflections, q, r);
      });
    }
    return std::tuple{q.finish(), r.finish()};
  }
}

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/qr.cpp>
#endif
