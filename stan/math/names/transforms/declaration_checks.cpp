#ifndef GEMEL_NAMES_TRANSFORMS_DECLARATION_CHECKS_CPP
#define GEMEL_NAMES_TRANSFORMS_DECLARATION_CHECKS_CPP
#include <stan/math/names/transforms/declaration_checks.hpp>

#include <stan/math/cpu/dense.hpp>

#include <cmath>
#include <string>

namespace gemel {
namespace detail {

// Rejects unless `found` is near `wanted`: "x has a sum of 2 in row 3, but it must be 1!".
inline void check_total(const char* function, const Path& name, const char* total, double found,
                        double wanted, const char* line = nullptr, Index index = 0,
                        double tolerance = constraint_tolerance) {
  if (!(std::abs(found - wanted) <= tolerance)) [[unlikely]] {
    const std::string where =
        line == nullptr ? "" : std::string(" in ") + line + " " + std::to_string(index + 1);
    reject_argument(function, name.text().c_str(),
                    std::string("has a ") + total + " of " + to_text(found) + where +
                        ", but it must be " + to_text(wanted) + "!");
  }
}

inline void check_line_sums(const char* function, const Path& name, Span<double> x, bool by_row,
                            double wanted) {
  check_has_elements(function, name, by_row ? x.cols : x.rows);
  for (Index k = 0; k < (by_row ? x.rows : x.cols); ++k) {
    check_total(function, name, "sum",
                by_row ? x.matrix().row(k).sum() : host::add_up(x.data + k * x.rows, x.rows),
                wanted, by_row ? "row" : "column", k);
  }
}

inline auto as_column(Span<double> x) {
  return Eigen::Map<const Eigen::VectorXd>(x.data, x.size());
}

}  // namespace detail

GEMEL_API void check_simplex(const char* function, const Path& name, Span<double> x) {
  check_has_elements(function, name, x.size());
  check_rule(function, name, nonnegative, detail::as_column(x));
  detail::check_total(function, name, "sum", host::add_up(x.data, x.size()), 1);
}

GEMEL_API void check_unit_vector(const char* function, const Path& name, Span<double> x) {
  check_has_elements(function, name, x.size());
  detail::check_total(function, name, "squared norm", detail::as_column(x).squaredNorm(), 1);
}

GEMEL_API void check_ordered(const char* function, const Path& name, Span<double> x) {
  if (x.size() > 0 && std::isnan(x[0])) {
    reject_value(function, name.text().c_str(), {0}, x[0], not_nan.wording);
  }
  for (Index i = 1; i < x.size(); ++i) {
    if (!(x[i] > x[i - 1])) {
      reject_value(function, name.text().c_str(), {i}, x[i],
                   "greater than the previous element, {}", x[i - 1]);
    }
  }
}

GEMEL_API void check_positive_ordered(const char* function, const Path& name, Span<double> x) {
  if (x.size() > 0 && x[0] < 0) {
    reject_value(function, name.text().c_str(), {0}, x[0], nonnegative.wording);
  }
  check_ordered(function, name, x);
}

GEMEL_API void check_sum_to_zero(const char* function, const Path& name, Span<double> x) {
  check_has_elements(function, name, x.size());
  detail::check_total(function, name, "sum", host::add_up(x.data, x.size()), 0);
}

GEMEL_API void check_sum_to_zero_matrix(const char* function, const Path& name, Span<double> x) {
  detail::check_line_sums(function, name, x, false, 0);
  detail::check_line_sums(function, name, x, true, 0);
}

GEMEL_API void check_stochastic_row(const char* function, const Path& name, Span<double> x) {
  check_rule(function, name, nonnegative, x.matrix());
  detail::check_line_sums(function, name, x, true, 1);
}

GEMEL_API void check_stochastic_column(const char* function, const Path& name, Span<double> x) {
  check_rule(function, name, nonnegative, x.matrix());
  detail::check_line_sums(function, name, x, false, 1);
}

GEMEL_API void check_cov_matrix(const char* function, const Path& name, Span<double> x) {
  check_square(function, name, x.rows, x.cols);
  check_pos_definite(function, name, x);
}

GEMEL_API void check_corr_matrix(const char* function, const Path& name, Span<double> x) {
  check_square(function, name, x.rows, x.cols);
  for (Index i = 0; i < x.rows; ++i) {
    if (!(std::abs(x.matrix()(i, i) - 1) <= constraint_tolerance)) {
      reject_value(function, name.text().c_str(), {i, i}, x.matrix()(i, i),
                   "1 in a correlation matrix");
    }
  }
  check_pos_definite(function, name, x);
}

GEMEL_API void check_cholesky_factor(const char* function, const Path& name, Span<double> x) {
  if (x.cols > x.rows) {
    reject_argument(function, name.text().c_str(), "has more columns than rows!");
  }
  check_lower_triangular(function, name, x);
  check_rule(function, name, not_nan, x.matrix());
  for (Index i = 0; i < x.cols; ++i) {
    if (x.matrix()(i, i) <= 0) {
      reject_value(function, name.text().c_str(), {i, i}, x.matrix()(i, i), positive.wording);
    }
  }
}

GEMEL_API void check_unit_rows(const char* function, const Path& name, Span<double> x,
                               double tolerance) {
  check_square(function, name, x.rows, x.cols);
  for (Index i = 0; i < x.rows; ++i) {
    detail::check_total(function, name, "squared norm", x.matrix().row(i).squaredNorm(), 1, "row",
                        i, tolerance);
  }
}

GEMEL_API void check_cholesky_factor_corr(const char* function, const Path& name, Span<double> x) {
  check_unit_rows(function, name, x, constraint_tolerance);
  check_cholesky_factor(function, name, x);
}

}  // namespace gemel
#endif
