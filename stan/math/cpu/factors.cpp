#ifndef GEMEL_CPU_FACTORS_CPP
#define GEMEL_CPU_FACTORS_CPP
#include <stan/math/cpu/factors.hpp>

#include <stan/math/cpu/cholesky.hpp>

#include <algorithm>
#include <cmath>

namespace gemel::host {
namespace detail {

inline void exchange_rows(Panel<double> a, Index i, Index k) {
  for (Index j = 0; i != k && j < a.cols; ++j) {
    std::swap(a(i, j), a(k, j));
  }
}

// Gaussian elimination with partial pivoting, on `count` columns from `first`.
inline void eliminate(Panel<double> a, Index first, Index count, Index* pivots) {
  if (count > 4) {
    const Index head = panel_split(count);
    const Index middle = first + head;
    const Panel<double> beside = a.block(first, middle, head, count - head);
    eliminate(a, first, head, pivots);
    solve_triangular({a.block(first, first, head, head), true, true}, beside);
    add_panel_product(a.block(middle, middle, a.rows - middle, beside.cols), -1,
                      a.block(middle, first, a.rows - middle, head), beside);
    eliminate(a, middle, beside.cols, pivots);
    return;
  }
  for (Index j = first; j < first + count; ++j) {
    double* const column = a.at(0, j);
    const auto smaller = [](double x, double y) { return std::abs(x) < std::abs(y); };
    pivots[j] = std::max_element(column + j, column + a.rows, smaller) - column;
    exchange_rows(a, j, pivots[j]);
    // Below a pivot of 0 there is nothing to eliminate.
    const double pivot = column[j] == 0 ? 1 : column[j];
    for (Index i = j + 1; i < a.rows; ++i) {
      column[i] /= pivot;
    }
    for (Index k = j + 1; k < first + count; ++k) {
      double* const later = a.at(0, k);
      const double weight = later[j];
      for (Index i = j + 1; i < a.rows; ++i) {
        later[i] -= weight * column[i];
      }
    }
  }
}

}  // namespace detail

GEMEL_API Factors Factors::of(const char* function, MatrixForm form, const Span<double>& x) {
  if (form == MatrixForm::general) {
    const Panel<double> both = arena_panel(panel_of(x));
    auto* const pivots = tape.allocate<Index>(x.rows);
    detail::eliminate(both, 0, x.cols, pivots);
    return {form, both, pivots};
  }
  if (form == MatrixForm::positive_definite) {
    double* const l = tape.allocate<double>(x.size());
    cholesky_values(function, "Matrix", x, l);
    return {form, {l, x.rows, x.cols}};
  }
  if (form == MatrixForm::cholesky_factor) {
    check_lower_triangular(function, "Cholesky factor", x);
  }
  return {form, panel_of(x)};
}

GEMEL_API void Factors::solve(const Panel<double>& b, bool transposed) const {
  const Triangle lower{triangles, true, form == MatrixForm::general};
  if (form == MatrixForm::lower) {
    solve_triangular(transposed ? lower.transposed() : lower, b);
  } else if (form != MatrixForm::general) {
    solve_triangular(lower, b);
    solve_triangular(lower.transposed(), b);
  } else if (transposed) {
    solve_triangular({triangles.transposed()}, b);
    solve_triangular(lower.transposed(), b);
    for (Index i = b.rows - 1; i >= 0; --i) {
      detail::exchange_rows(b, i, pivots[i]);
    }
  } else {
    for (Index i = 0; i < b.rows; ++i) {
      detail::exchange_rows(b, i, pivots[i]);
    }
    solve_triangular(lower, b);
    solve_triangular({triangles, false}, b);
  }
}

GEMEL_API Panel<double> Factors::transposed_inverse() const {
  const Panel<double> x = arena_zeros(triangles.rows, triangles.cols);
  for (Index i = 0; i < x.rows; ++i) {
    x(i, i) = 1;
  }
  if (form == MatrixForm::general || form == MatrixForm::lower) {
    solve(x.transposed(), false);
    return x;
  }
  // The inverse is symmetric, and a corner of it needs that corner of the factor alone.
  for_lower_columns(x.rows, [&](Index first, Index rest, Index cols) {
    const Factors corner{form, triangles.block(first, first, rest, rest)};
    corner.solve(x.transposed().block(first, first, rest, cols), false);
  });
  mirror_lower(x.transposed());
  return x;
}

GEMEL_API double Factors::log_determinant() const {
  double total = 0;
  for (Index i = 0; i < triangles.rows; ++i) {
    total += std::log(std::abs(triangles(i, i)));
  }
  return form == MatrixForm::general || form == MatrixForm::lower ? total : 2 * total;
}

namespace detail {

// The exponent is kept apart, since a partial product can leave the range that the whole is in.
inline std::pair<double, long> determinant_parts(const Factors& factors) {
  const auto& [form, triangles, pivots] = factors;
  double fraction = 1;
  long exponent = 0;
  for (Index i = 0; i < triangles.rows; ++i) {
    int own = 0;
    int carry = 0;
    const double pivot = std::frexp(triangles(i, i), &own);
    fraction = std::frexp(fraction * (pivots[i] == i ? pivot : -pivot), &carry);
    exponent += own + carry;
  }
  return {fraction, exponent};
}

}  // namespace detail

GEMEL_API double Factors::determinant() const {
  const auto [fraction, exponent] = detail::determinant_parts(*this);
  return std::scalbln(fraction, exponent);
}

GEMEL_API const double* Factors::cofactors() const {
  // A singular matrix has no inverse, but its cofactors are those of a neighbour far closer than
  // rounding can tell.
  const Panel<double> nudged = arena_panel(triangles);
  for (Index j = 0; j < nudged.cols; ++j) {
    if (nudged(j, j) == 0) {
      const double largest = Eigen::Map<Eigen::ArrayXd>(nudged.at(0, j), j + 1).abs().maxCoeff();
      nudged(j, j) = 0x1p-100 * (largest > 0 ? largest : 1);
    }
  }
  const Factors neighbour{form, nudged, pivots};
  const Panel<double> inverse = neighbour.transposed_inverse();
  Eigen::Map<Eigen::ArrayXd> elements(inverse.data, inverse.size());
  const auto [fraction, exponent] = detail::determinant_parts(neighbour);
  if (const double whole = std::scalbln(fraction, exponent); std::isnormal(whole)) {
    elements *= whole;
  } else {
    elements = elements.unaryExpr([&](double x) { return std::scalbln(x * fraction, exponent); });
  }
  return inverse.data;
}

}  // namespace gemel::host
#endif
