#ifndef GEMEL_CPU_LINE_PRODUCTS_CPP
#define GEMEL_CPU_LINE_PRODUCTS_CPP
#include <stan/math/cpu/line_products.hpp>

#include <algorithm>
#include <functional>

namespace gemel {

namespace detail {

// An adjoint plus its transpose, on the arena.
inline host::ConstPanel folded_adjoint(Span<double> y) {
  const host::Panel<double> both = host::arena_panel(host::panel_of(y).transposed());
  std::transform(y.data, y.data + y.size(), both.data, both.data, std::plus<>());
  return both;
}

}  // namespace detail

GEMEL_API void LineProducts::values(double* y, const Span<double>& a, const Span<double>& b) const {
  const host::ConstPanel left = lines(a.data, a);
  const host::ConstPanel right = lines(b.data, b).transposed();
  const host::Panel<double> result{y, left.rows, right.cols};
  std::fill_n(y, result.size(), 0.0);
  if (symmetric) {
    host::add_lower_product(result, 1, left, right);
    host::mirror_lower(result);
  } else {
    host::add_panel_product(result, 1, left, right);
  }
}

GEMEL_API void LineProducts::pull_back(const Adjoined& y, const Adjoined& a,
                                       const Adjoined& b) const {
  const host::ConstPanel upstream = symmetric ? detail::folded_adjoint({y.adjoint, y.rows, y.cols})
                                              : host::ConstPanel{y.adjoint, y.rows, y.cols};
  const double scale = symmetric ? 0.5 : 1;
  if (a.adjoint != nullptr) {
    host::add_panel_product(lines(a.adjoint, a), scale, upstream, lines(b.data, b));
  }
  if (b.adjoint != nullptr) {
    host::add_panel_product(lines(b.adjoint, b), scale, upstream.transposed(), lines(a.data, a));
  }
}

GEMEL_API void LineProducts::pull_back(const Adjoined& y, const Adjoined& a) const {
  host::add_panel_product(lines(a.adjoint, a), 1,
                          detail::folded_adjoint({y.adjoint, y.rows, y.cols}), lines(a.data, a));
}

GEMEL_API void LowerSelfProduct::values(double* y, const Span<double>& x) {
  const Scratch scratch;
  const host::ConstPanel l = host::panel_of(lower_part(x));
  const host::Panel<double> result{y, x.rows, x.rows};
  std::fill_n(y, result.size(), 0.0);
  host::for_lower_columns(x.rows, [&](Index first, Index rows, Index cols) {
    const Index depth = std::min(first + cols, l.cols);
    host::add_panel_product(result.block(first, first, rows, cols), 1,
                            l.block(first, 0, rows, depth),
                            l.block(first, 0, cols, depth).transposed());
  });
  host::mirror_lower(result);
}

GEMEL_API void LowerSelfProduct::add_adjoint(const Span<double>& y_adjoint, const Adjoined& x) {
  const host::ConstPanel l = host::panel_of(lower_part<double>(x));
  const host::ConstPanel both = detail::folded_adjoint(y_adjoint);
  const host::Panel<double> pulls = host::arena_zeros(l.rows, l.cols);
  host::for_lower_columns(x.rows, [&](Index first, Index rows, Index width) {
    if (const Index cols = std::min(width, l.cols - first); cols > 0) {
      host::add_panel_product(pulls.block(first, first, rows, cols), 1,
                              both.block(first, first, rows, rows),
                              l.block(first, first, rows, cols));
    }
  });
  host::clear_upper(pulls);
  std::transform(pulls.data, pulls.data + pulls.size(), x.adjoint, x.adjoint, std::plus<>());
}

}  // namespace gemel
#endif
