// Cholesky factors of covariance and correlation matrices.
#pragma once

#include <stan/math/cpu/transform.hpp>
#include <stan/math/names/functions/power.hpp>
#include <stan/math/names/transforms/declaration_checks.hpp>

#include <algorithm>

namespace gemel {

inline void check_free_size(const char* function, RowsAndCols x, RowsAndCols result, Index needed) {
  if (result[1] < 0 || result[0] < result[1]) {
    reject_value(function, "Number of columns", {}, static_cast<double>(result[1]),
                 "nonnegative and at most the number of rows, {}", static_cast<double>(result[0]));
  }
  stan::math::check_size_match(function, "Unconstrained variable", x[0] * x[1],
                               "the number of free elements", needed);
}

// The lower trapezoid row by row, with logs on the diagonal. With `squared`, the log Jacobian is
// that of the map on to L L'.
template <bool squared>
struct CovarianceFactor {
  static Index free_count(Index rows, Index cols) { return rows * cols - cols * (cols - 1) / 2; }

  static RowsAndCols result_size(const char* function, RowsAndCols x, Index rows, Index cols) {
    check_free_size(function, x, {rows, cols}, free_count(rows, cols));
    return {rows, cols};
  }

  // Calls f(index in x, index in y, weight in the log Jacobian), whose last is 0 off the diagonal.
  static void for_each_free(Index rows, Index cols, auto f) {
    for (Index i = 0, k = 0; i < rows; ++i) {
      for (Index j = 0; j <= std::min(i, cols - 1); ++j) {
        f(k++, i + j * rows, i != j ? 0 : squared ? static_cast<double>(rows - i + 1) : 1);
      }
    }
  }

  template <class T>
  static T run(Mapping<T>& m) {
    std::fill_n(m.y, m.rows * m.cols, T(0.0));
    T log_jacobian = squared ? static_cast<double>(m.rows) * log_two : 0.0;
    for_each_free(m.rows, m.cols, [&](Index k, Index at, double weight) {
      if (weight == 0) {
        m.y[at] = m.x[k];
      } else {
        m.y[at] = stan::math::exp(m.x[k]);
        log_jacobian += weight * m.x[k];
      }
    });
    return log_jacobian;
  }

  static void pull_back(const Mapping<double>& m, MappingAdjoints adjoint) {
    for_each_free(m.rows, m.cols, [&](Index k, Index at, double weight) {
      adjoint.x[k] = adjoint.y[at] * (weight == 0 ? 1 : m.y[at]) + weight * adjoint.log_jacobian;
    });
  }

  static RowsAndCols free_size(const char* function, Span<double> y) {
    check_cholesky_factor(function, "Cholesky factor", y);
    return {free_count(y.rows, y.cols), 1};
  }

  template <class T>
  static void free(const char*, Span<T> y, T* x) {
    for_each_free(y.rows, y.cols, [&](Index k, Index at, double weight) {
      x[k] = weight == 0 ? y[at] : stan::math::log(y[at]);
    });
  }
};

// Each element takes the fraction tanh(x) of the length that is left in its row, and leaves
// sech(x) of it. With `squared`, the order of x and the log Jacobian are those of the map on to
// L L'.
template <bool squared>
struct CorrelationFactor {
  static RowsAndCols result_size(const char* function, RowsAndCols x, Index size) {
    check_free_size(function, x, {size, size}, size * (size - 1) / 2);
    return {size, size};
  }

  // Where element (i, j) is in x, and the power of its sech in the Jacobian.
  static Index place(Index size, Index i, Index j) {
    return squared ? j * (2 * size - j - 3) / 2 + i - 1 : i * (i - 1) / 2 + j;
  }
  static double power(Index size, Index i, Index j) {
    return static_cast<double>((squared ? size : i + 1) - j);
  }

  // Keeps tanh(x) and the slope of each element with respect to its own x.
  template <class T>
  static T run(Mapping<T>& m) {
    const Index size = m.rows;
    m.kept = tape.allocate<T>(2 * m.x.size());
    std::fill_n(m.y, size * size, T(0.0));
    T log_jacobian = 0.0;
    for (Index i = 0; i < size; ++i) {
      T left = 1.0;
      for (Index j = 0; j < i; ++j) {
        const Index k = place(size, i, j);
        const double sign = m.x[k] < 0 ? -1 : 1;
        const T distance = sign * m.x[k];
        const T half_gap = 0.5 * stan::math::expm1(-2.0 * distance);
        const T fraction = -sign * half_gap / (1.0 + half_gap);
        const T sech = stan::math::exp(-distance) / (1.0 + half_gap);
        log_jacobian -= power(size, i, j) * (distance + stan::math::log1p(half_gap));
        m.y[i + j * size] = fraction * left;
        left *= sech;
        m.kept[2 * k] = fraction;
        m.kept[2 * k + 1] = left * sech;
      }
      m.y[i + i * size] = left;
    }
    return log_jacobian;
  }

  static void pull_back(const Mapping<double>& m, MappingAdjoints adjoint) {
    const Index size = m.rows;
    for (Index i = 1; i < size; ++i) {
      double later = 0;
      for (Index j = i - 1; j >= 0; --j) {
        const Index k = place(size, i, j);
        later += adjoint.y[i + (j + 1) * size] * m.y[i + (j + 1) * size];
        adjoint.x[k] = adjoint.y[i + j * size] * m.kept[2 * k + 1] -
                       m.kept[2 * k] * (later + power(size, i, j) * adjoint.log_jacobian);
      }
    }
  }

  // The inverse ignores the length of a row, so it can take draws that were saved with few digits.
  static RowsAndCols free_size(const char* function, Span<double> y) {
    constexpr double saved_draw_tolerance = 1e-4;
    check_cholesky_factor(function, "Cholesky factor", y);
    check_unit_rows(function, "Cholesky factor", y, saved_draw_tolerance);
    return {y.rows * (y.rows - 1) / 2, 1};
  }

  // sinh(x) is an element over the length of what follows it. Unlike atanh, this does not cancel.
  template <class T>
  static void free(const char*, Span<T> y, T* x) {
    for (Index i = 1; i < y.rows; ++i) {
      T left = y[i + i * y.rows];
      for (Index j = i - 1; j >= 0; --j) {
        const double sign = y[i + j * y.rows] < 0 ? -1 : 1;
        const T side = sign * y[i + j * y.rows];
        const double scale = std::max(plain_value(side), plain_value(left));
        const T length = scale * stan::math::sqrt(stan::math::square(side / scale) +
                                                  stan::math::square(left / scale));
        x[place(y.rows, i, j)] =
            sign * stan::math::log1p(side / left * (1.0 + side / (length + left)));
        left = length;
      }
    }
  }
};

}  // namespace gemel

namespace stan::math {

auto cholesky_factor_constrain(const gemel::Container auto& x, gemel::Index rows,
                               gemel::Index cols) {
  return gemel::constrain_alone<gemel::CovarianceFactor<false>, Eigen::Dynamic>(
      "cholesky_factor_constrain", x, rows, cols);
}

template <bool jacobian>
auto cholesky_factor_constrain(const gemel::Container auto& x, gemel::Index rows, gemel::Index cols,
                               gemel::Real auto& lp) {
  return gemel::constrain<gemel::CovarianceFactor<false>, Eigen::Dynamic, jacobian>(
      "cholesky_factor_constrain", x, lp, rows, cols);
}

auto cholesky_factor_free(const gemel::Container auto& y) {
  return gemel::unconstrain<gemel::CovarianceFactor<false>, 1>("cholesky_factor_free", y);
}

auto cholesky_corr_constrain(const gemel::Container auto& x, gemel::Index size) {
  return gemel::constrain_alone<gemel::CorrelationFactor<false>, Eigen::Dynamic>(
      "cholesky_corr_constrain", x, size);
}

template <bool jacobian>
auto cholesky_corr_constrain(const gemel::Container auto& x, gemel::Index size,
                             gemel::Real auto& lp) {
  return gemel::constrain<gemel::CorrelationFactor<false>, Eigen::Dynamic, jacobian>(
      "cholesky_corr_constrain", x, lp, size);
}

auto cholesky_corr_free(const gemel::Container auto& y) {
  return gemel::unconstrain<gemel::CorrelationFactor<false>, 1>("cholesky_corr_free", y);
}

}  // namespace stan::math
