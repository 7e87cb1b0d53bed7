// Vectors and matrices that sum to zero, in the orthonormal Helmert basis H.
#pragma once

#include <stan/math/cpu/transform.hpp>
#include <stan/math/names/functions/power.hpp>
#include <stan/math/names/transforms/declaration_checks.hpp>

#include <cmath>

namespace gemel {

// Acts on each column of a matrix, or on each row. The result's lines are longer by one. With
// `rotated`, the first element of each moves to its end.
template <bool by_row, bool rotated = false>
struct Helmert {
  static RowsAndCols result_size(const char*, RowsAndCols x) {
    return {x[0] + Index{!by_row}, x[1] + Index{by_row}};
  }

  static double weight(Index i) { return 1 / std::sqrt(static_cast<double>(i * (i + 1))); }

  static Index place(MatrixLines<by_row> z, Index line, Index i) {
    return z.at(line, !rotated ? i : i > 0 ? i - 1 : z.length() - 1);
  }

  // z = H x.
  template <class T>
  static void expand(Span<T> x, T* z) {
    const MatrixLines<by_row> from{x.rows, x.cols};
    const MatrixLines<by_row> to{x.rows + Index{!by_row}, x.cols + Index{by_row}};
    for (Index line = 0; line < from.count(); ++line) {
      T later = 0.0;
      for (Index i = from.length(); i > 0; --i) {
        const T share = x[from.at(line, i - 1)] * weight(i);
        z[place(to, line, i)] = later - static_cast<double>(i) * share;
        later += share;
      }
      z[place(to, line, 0)] = later;
    }
  }

  // x = H' z, which is both the inverse and the adjoint. It ignores a shift of a whole line.
  template <class T>
  static void contract(Span<T> z, T* x) {
    const MatrixLines<by_row> from{z.rows, z.cols};
    const MatrixLines<by_row> to{z.rows - Index{!by_row}, z.cols - Index{by_row}};
    for (Index line = 0; line < from.count(); ++line) {
      T earlier = 0.0;
      for (Index i = 1; i < from.length(); ++i) {
        earlier += z[place(from, line, i - 1)];
        x[to.at(line, i - 1)] =
            (earlier - static_cast<double>(i) * z[place(from, line, i)]) * weight(i);
      }
    }
  }
};

// A matrix sums to zero along its rows as well as down its columns. Its rotation, which the
// Reference Manual does not mention, gives the coordinates that Stan Math uses.
template <bool is_matrix>
struct ZeroSum {
  static RowsAndCols result_size(const char*, RowsAndCols x) {
    return {x[0] + 1, x[1] + Index{is_matrix}};
  }

  template <class T>
  static T run(Mapping<T>& m) {
    T* const tall = is_matrix ? tape.allocate<T>(m.rows * m.x.cols) : m.y;
    Helmert<false, is_matrix>::expand(m.x, tall);
    if constexpr (is_matrix) {
      Helmert<true, true>::expand(Span<T>{tall, m.rows, m.x.cols}, m.y);
    }
    return 0.0;
  }

  static void pull_back(const Mapping<double>& m, MappingAdjoints adjoint) {
    free(m.function, Span<double>{adjoint.y, m.rows, m.cols}, adjoint.x);
  }

  static RowsAndCols free_size(const char* function, Span<double> y) {
    (is_matrix ? check_sum_to_zero_matrix : check_sum_to_zero)(function, "Sum-to-zero variable", y);
    return {y.rows - 1, y.cols - Index{is_matrix}};
  }

  template <class T>
  static void free(const char*, Span<T> y, T* x) {
    if constexpr (is_matrix) {
      T* const tall = tape.allocate<T>(y.rows * (y.cols - 1));
      Helmert<true, true>::contract(y, tall);
      y = {tall, y.rows, y.cols - 1};
    }
    Helmert<false, is_matrix>::contract(y, x);
  }
};

}  // namespace gemel

namespace stan::math {

auto sum_to_zero_constrain(const gemel::Container auto& x) {
  return gemel::map_matrices("sum_to_zero_constrain", x, []<class T>(const T& each) {
    return gemel::constrain_alone<gemel::ZeroSum<gemel::Matrix<T>>, gemel::cols_like<T>>(
        "sum_to_zero_constrain", each);
  });
}

// The map is linear, and its constant Jacobian is left out.
template <bool jacobian>
auto sum_to_zero_constrain(const gemel::Container auto& x, gemel::Real auto&) {
  return sum_to_zero_constrain(x);
}

auto sum_to_zero_free(const gemel::Container auto& y) {
  return gemel::map_matrices("sum_to_zero_free", y, []<class T>(const T& each) {
    return gemel::unconstrain<gemel::ZeroSum<gemel::Matrix<T>>, gemel::cols_like<T>>(
        "sum_to_zero_free", each);
  });
}

}  // namespace stan::math
