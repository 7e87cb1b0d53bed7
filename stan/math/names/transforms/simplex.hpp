// Simplexes and stochastic matrices, as the softmax of lines that sum to zero.
#pragma once

#include <stan/math/names/matrix/softmax.hpp>
#include <stan/math/names/transforms/sum_to_zero.hpp>

#include <cmath>
#include <functional>

namespace gemel {

template <bool by_row>
struct SimplexLines {
  static constexpr auto result_size = Helmert<by_row>::result_size;

  // One line, with its elements consecutive.
  template <class T>
  static Span<T> line_of(const T* data, MatrixLines<by_row> lines, Index line) {
    return strided_span(data + lines.at(line, 0), lines.length(), 1, {lines.at(0, 1), 0});
  }

  // A line's Jacobian is sqrt(K) times the product of its K elements. Since z sums to zero, the
  // log of that product is -K log_sum_exp(z), which stays finite where elements underflow.
  template <class T>
  static T run(Mapping<T>& m) {
    const MatrixLines<by_row> lines{m.rows, m.cols};
    T* const z = tape.allocate<T>(m.rows * m.cols);
    T* const terms = tape.allocate<T>(lines.length());
    Helmert<by_row>::expand(m.x, z);
    T log_sums = 0.0;
    for (Index line = 0; line < lines.count(); ++line) {
      const Span<T> logits = line_of(z, lines, line);
      const Index top = index_of_best(logits, std::greater<>());
      const T rest = exps_below_top(logits, top, terms);
      log_sums += logits[top] + log1p_of_rest(rest);
      normalise_terms(terms, lines.length(), rest);
      for (Index i = 0; i < lines.length(); ++i) {
        m.y[lines.at(line, i)] = terms[i];
      }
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
      const Index top = index_of_best(line_of(m.y, lines, line), std::greater<>());
      const double shift = adjoint.y[lines.at(line, top)];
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
