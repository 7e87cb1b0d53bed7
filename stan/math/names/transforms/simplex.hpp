// Simplexes and stochastic matrices, as the softmax of lines that sum to zero.
#pragma once

#include <stan/math/names/transforms/sum_to_zero.hpp>

#include <cmath>

namespace gemel {

template <bool by_row>
struct SimplexLines {
  static constexpr auto result_size = Helmert<by_row>::result_size;

  template <class T>
  static Index largest(const T* z, MatrixLines<by_row> lines, Index line) {
    Index top = lines.at(line, 0);
    for (Index i = 1; i < lines.length(); ++i) {
      top = z[lines.at(line, i)] > z[top] ? lines.at(line, i) : top;
    }
    return top;
  }

  // A line's Jacobian is sqrt(K) times the product of its K elements. Since z sums to zero, the
  // log of that product is -K log_sum_exp(z), which stays finite where elements underflow.
  template <class T>
  static T run(Mapping<T>& m) {
    const MatrixLines<by_row> lines{m.rows, m.cols};
    T* const z = tape.allocate<T>(m.rows * m.cols);
    Helmert<by_row>::expand(m.x, z);
    T log_sums = 0.0;
    for (Index line = 0; line < lines.count(); ++line) {
      const T shift = z[largest(z, lines, line)];
      log_sums += shift;
      for (Index i = 0; i < lines.length(); ++i) {
        z[lines.at(line, i)] -= shift;
      }
    }
    exp_each(z, m.rows * m.cols, m.y);
    for (Index line = 0; line < lines.count(); ++line) {
      T total = 0.0;
      for (Index i = 0; i < lines.length(); ++i) {
        total += m.y[lines.at(line, i)];
      }
      for (Index i = 0; i < lines.length(); ++i) {
        m.y[lines.at(line, i)] /= total;
      }
      log_sums += stan::math::log(total);
    }
    const auto length = static_cast<double>(lines.length());
    return 0.5 * static_cast<double>(lines.count()) * std::log(length) - length * log_sums;
  }

  static void pull_back(const Mapping<double>& m, MappingAdjoints adjoint) {
    const MatrixLines<by_row> lines{m.rows, m.cols};
    double* const z_adjoint = tape.allocate<double>(m.rows * m.cols);
    const double common = static_cast<double>(lines.length()) * adjoint.log_jacobian;
    for (Index line = 0; line < lines.count(); ++line) {
      // A shift of the adjoints changes nothing; this one avoids cancellation near a vertex.
      const double shift = adjoint.y[largest(m.y, lines, line)];
      double mean = 0;
      for (Index i = 0; i < lines.length(); ++i) {
        mean += m.y[lines.at(line, i)] * (adjoint.y[lines.at(line, i)] - shift);
      }
      for (Index i = 0; i < lines.length(); ++i) {
        const Index k = lines.at(line, i);
        z_adjoint[k] = m.y[k] * (adjoint.y[k] - shift - mean - common);
      }
    }
    Helmert<by_row>::contract(Span<double>{z_adjoint, m.rows, m.cols}, adjoint.x);
  }

  static RowsAndCols free_size(const char* function, Span<double> y) {
    (by_row        ? check_stochastic_row
     : y.cols == 1 ? check_simplex
                   : check_stochastic_column)(function, "Simplex variable", y);
    return {y.rows - Index{!by_row}, y.cols - Index{by_row}};
  }

  template <class T>
  static void free(const char*, Span<T> y, T* x) {
    T* const logs = tape.allocate<T>(y.size());
    for (Index i = 0; i < y.size(); ++i) {
      logs[i] = stan::math::log(y[i]);
    }
    Helmert<by_row>::contract(Span<T>{logs, y.rows, y.cols}, x);
  }
};

}  // namespace gemel

namespace stan::math {

auto simplex_constrain(const gemel::Container auto& x) {
  return gemel::constrain_alone<gemel::SimplexLines<false>, 1>("simplex_constrain", x);
}

template <bool jacobian>
auto simplex_constrain(const gemel::Container auto& x, gemel::Real auto& lp) {
  return gemel::constrain<gemel::SimplexLines<false>, 1, jacobian>("simplex_constrain", x, lp);
}

auto simplex_free(const gemel::Container auto& y) {
  return gemel::unconstrain<gemel::SimplexLines<false>, 1>("simplex_free", y);
}

auto stochastic_column_constrain(const gemel::Container auto& x) {
  return gemel::constrain_alone<gemel::SimplexLines<false>, Eigen::Dynamic>(
      "stochastic_column_constrain", x);
}

template <bool jacobian>
auto stochastic_column_constrain(const gemel::Container auto& x, gemel::Real auto& lp) {
  return gemel::constrain<gemel::SimplexLines<false>, Eigen::Dynamic, jacobian>(
      "stochastic_column_constrain", x, lp);
}

auto stochastic_column_free(const gemel::Container auto& y) {
  return gemel::unconstrain<gemel::SimplexLines<false>, Eigen::Dynamic>("stochastic_column_free",
                                                                        y);
}

auto stochastic_row_constrain(const gemel::Container auto& x) {
  return gemel::constrain_alone<gemel::SimplexLines<true>, Eigen::Dynamic>(
      "stochastic_row_constrain", x);
}

template <bool jacobian>
auto stochastic_row_constrain(const gemel::Container auto& x, gemel::Real auto& lp) {
  return gemel::constrain<gemel::SimplexLines<true>, Eigen::Dynamic, jacobian>(
      "stochastic_row_constrain", x, lp);
}

auto stochastic_row_free(const gemel::Container auto& y) {
  return gemel::unconstrain<gemel::SimplexLines<true>, Eigen::Dynamic>("stochastic_row_free", y);
}

}  // namespace stan::math
