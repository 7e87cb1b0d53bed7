// Division by a square matrix, and what follows from it: inverses and determinants.
#pragma once

#include <stan/math/cpu/dual_matrix.hpp>
#include <stan/math/cpu/factors.hpp>
#include <stan/math/names/matrix/structure_checks.hpp>

#include <algorithm>

namespace gemel::host {

enum class DivisorSide { left, right };

// x = inverse(a) b, or b inverse(a).
struct Division {
  Factors factors;
  DivisorSide side;
  Panel<double> x;
  std::optional<Slots> a;
  std::optional<Slots> b;

  // With no dividend, x is the inverse, exactly symmetric if the matrix is.
  GEMEL_API void fill(const Span<double>* dividend) const;
  GEMEL_API void pull_back(const double* x_adjoint) const;
};

template <MatrixLike A, MatrixLike B>
auto divide_by(const char* function, MatrixForm form, DivisorSide side, const A& a, const B& b);

// From a x = b: a dx = db - da x.
template <class D>
MatrixOf<D> divide_duals(const char* function, MatrixForm form, DivisorSide side, DualMatrix<D> a,
                         const DualMatrix<D>& b) {
  using Matrix = MatrixOf<typename D::Scalar>;
  const Matrix x = divide_by(function, form, side, a.values, b.values);
  if (form == MatrixForm::lower || form == MatrixForm::cholesky_factor) {
    a.tangents.template triangularView<Eigen::StrictlyUpper>().setZero();
  }
  if (form == MatrixForm::cholesky_factor) {
    const Matrix half = matrix_product(a.tangents, Matrix(a.values.transpose()));
    a.tangents = half + half.transpose();
  }
  const Matrix rest = b.tangents - (side == DivisorSide::left ? matrix_product(a.tangents, x)
                                                              : matrix_product(x, a.tangents));
  return DualMatrix<D>{x, divide_by(function, form, side, a.values, rest)}.joined();
}

template <class Out, class A>
auto finish_division(const char* function, MatrixForm form, DivisorSide side, Out& out, const A& a,
                     const DenseOperand* b) {
  const bool reads_in_place = form == MatrixForm::lower || form == MatrixForm::cholesky_factor;
  const DenseOperand divisor =
      dense_operand(Out::taped && reads_in_place ? lasting_span(a) : span_of(a));
  const Span<double>& shape = b != nullptr ? *b : divisor;
  const Division division{Factors::of(function, form, divisor),
                          side,
                          {out.data, shape.rows, shape.cols},
                          divisor.slots,
                          b != nullptr ? b->slots : std::nullopt};
  division.fill(b);
  if constexpr (Out::taped) {
    tape.on_reverse([division, first = out.first] { division.pull_back(tape.adjoints() + first); });
  }
  return out.finish();
}

template <MatrixLike A, MatrixLike B>
auto divide_by(const char* function, MatrixForm form, DivisorSide side, const A& a, const B& b) {
  using Result = ResultScalar<A, B>;
  stan::math::check_square(function, "Divisor", a);
  const bool on_left = side == DivisorSide::left;
  if (const Index meeting = on_left ? b.rows() : b.cols(); meeting != a.rows()) {
    refuse_sizes(function, "Rows of the divisor", a.rows(),
                 on_left ? "rows of the dividend" : "columns of the dividend", meeting);
  }
  if constexpr (Forward<Result>) {
    return Eigen::Matrix<Result, rows_like<B>, cols_like<B>>(divide_duals(
        function, form, side, DualMatrix<Result>::split(a), DualMatrix<Result>::split(b)));
  } else {
    OutputLike<B, A, B> out(b.rows(), b.cols());
    const DenseOperand dividend = dense_operand(span_of(b));
    return finish_division(function, form, side, out, a, &dividend);
  }
}

template <MatrixLike A>
auto invert(const char* function, MatrixForm form, const A& a) {
  stan::math::check_square(function, "Matrix", a);
  if constexpr (Forward<ScalarOf<A>>) {
    auto x = divide_by(function, form, DivisorSide::left, a,
                       Eigen::MatrixXd::Identity(a.rows(), a.cols()));
    if (form != MatrixForm::general) {
      x.template triangularView<Eigen::StrictlyUpper>() = x.transpose().eval();
    }
    return x;
  } else {
    Output<Dynamic, Dynamic, A> out(a.rows(), a.cols());
    return finish_division(function, form, DivisorSide::right, out, a, nullptr);
  }
}

// Whether elimination finds a square matrix singular, or nearly so.
bool has_tiny_pivot(const char* function, const MatrixLike auto& a) {
  const Scratch scratch;
  const ConstPanel u = Factors::of(function, MatrixForm::general, plain_span(a)).triangles;
  double least = inf;
  double largest = 0;
  for (Index i = 0; i < u.rows; ++i) {
    least = std::min(least, std::abs(u(i, i)));
    largest = std::max(largest, std::abs(u(i, i)));
  }
  return least <= 1e-6 * largest;
}

// The determinant of a general matrix, or the log of its absolute value for any form.
template <bool as_log, MatrixLike A>
ResultScalar<A> determinant_of(const char* function, MatrixForm form, const A& a) {
  using Result = ResultScalar<A>;
  stan::math::check_square(function, "Matrix", a);
  if constexpr (Forward<Result>) {
    using Scalar = typename Result::Scalar;
    const auto [values, tangents] = DualMatrix<Result>::split(a);
    const Scalar value = determinant_of<as_log>(function, form, values);
    if (!as_log && has_tiny_pivot(function, values)) {
      // The inverse would lose the derivatives, but a determinant is linear in each column.
      Scalar total = 0.0;
      for (Index j = 0; j < a.cols(); ++j) {
        MatrixOf<Scalar> replaced = values;
        replaced.col(j) = tangents.col(j);
        total += determinant_of<as_log>(function, form, replaced);
      }
      return {value, total};
    }
    const MatrixOf<Scalar> ratio = divide_by(function, form, DivisorSide::left, values, tangents);
    const Scalar trace = ratio.trace();
    return {value, as_log ? trace : value * trace};
  } else {
    const Scratch<!Var<Result>> scratch;
    const auto span = span_of(a);
    const Factors factors = Factors::of(function, form, span);
    const Result result = as_log ? factors.log_determinant() : factors.determinant();
    if constexpr (Var<Result>) {
      tape.on_reverse([factors, slots = span.slots, result] {
        const Scratch room;
        const double* const partials =
            as_log ? factors.transposed_inverse().data : factors.cofactors();
        for (Index i = 0, size = factors.triangles.size(); i < size; ++i) {
          tape.adjoints()[slots[i]] += partials[i] * result.adj();
        }
      });
    }
    return result;
  }
}

}  // namespace gemel::host

#ifndef GEMEL_COMPILED
#include <stan/math/cpu/division.cpp>
#endif
