// Twins that make a matrix from the elements of others, or scale it by a diagonal.
#pragma once

#include <stan/math/names/matrix/combine.hpp>
#include <stan/math/names/matrix/covariance.hpp>
#include <stan/math/names/matrix/products.hpp>
#include <stan/math/opencl/twins/twin.hpp>

namespace gemel::opencl {

// b below a, or else to its right.
inline Attempt adjoined(const Tree& a, const Tree& b, bool below) {
  if (below ? a.cols() != b.cols() : a.rows() != b.rows()) {
    return {};
  }
  const Index top = below ? a.rows() : 0;
  const Index left = below ? 0 : a.cols();
  const auto is_vector = [&](const Tree& x) {
    return x.is_scalar() || (!x.is_matrix() && x.is_row_vector() != below);
  };
  const Shape shape = is_vector(a) && is_vector(b)
                          ? Shape(top + b.rows(), left + b.cols(), !below)
                          : Shape::of_matrix(top + b.rows(), left + b.cols());
  const auto stored = [](const Tree& x) { return x.is_active() ? evaluated(x) : x; };
  const Tree first = stored(a);
  const Tree second = stored(b);
  const Layout whole = layout_of(shape);
  const Tree values = placed(placed(zeros(shape).as_ints(a.holds_ints() && b.holds_ints()),
                                    whole.block(0, 0, a.rows(), a.cols()), first.values()),
                             whole.block(top, left, b.rows(), b.cols()), second.values());
  if (!a.is_active() && !b.is_active()) {
    return values;
  }
  return recorded(values, [=](const Tree& adjoint) {
    pull_back(first, adjoint.block(0, 0, first.rows(), first.cols()));
    pull_back(second, adjoint.block(top, left, second.rows(), second.cols()));
  });
}

// The CPU takes a scalar only beside a vector.
template <class T>
auto as_host_matrix(const T& x) {
  if constexpr (Real<T>) {
    return Eigen::MatrixX<ResultScalar<T>>::Constant(1, 1, x).eval();
  } else {
    return x;
  }
}

inline Attempt with_diagonal_added(const Tree& matrix, const Tree& addend) {
  if (!addend.is_scalar() && addend.size() != std::min(matrix.rows(), matrix.cols())) {
    return {};
  }
  const Tree stored = evaluated(matrix);
  return placed(stored, layout_of(matrix).diagonal(), stored.diagonal() + addend);
}

inline Attempt symmetrized(const Tree& x) {
  if (x.rows() != x.cols()) {
    return {};
  }
  return where(rows_below_diagonal(x) < 0.0, x.transposed(), x);
}

}  // namespace gemel::opencl

namespace stan::math {

template <gemel::Flat A, gemel::Flat B>
  requires gemel::OnDevice<A> || gemel::OnDevice<B>
auto append_row(const A& a, const B& b) {
  using namespace gemel::opencl;
  return twin<Moved<A, B>>(
      "append_row", [](const Tree& x, const Tree& y) { return adjoined(x, y, true); },
      [](const auto& x, const auto& y) {
        return math::append_row(as_host_matrix(x), as_host_matrix(y));
      },
      a, b);
}

template <gemel::Flat A, gemel::Flat B>
  requires gemel::OnDevice<A> || gemel::OnDevice<B>
auto append_col(const A& a, const B& b) {
  using namespace gemel::opencl;
  return twin<Moved<A, B>>(
      "append_col", [](const Tree& x, const Tree& y) { return adjoined(x, y, false); },
      [](const auto& x, const auto& y) {
        return math::append_col(as_host_matrix(x), as_host_matrix(y));
      },
      a, b);
}

template <gemel::Container A, gemel::Container B>
  requires gemel::opencl::DeviceOperands<A, B>
auto append_array(const A& a, const B& b) {
  using namespace gemel::opencl;
  return twin<Moved<A, B>>(
      "append_array", [](const Tree& x, const Tree& y) { return adjoined(x, y, true); },
      [](const auto& x, const auto& y) {
        return math::append_array(math::to_array_1d(x), math::to_array_1d(y));
      },
      as_column("append_array", a), as_column("append_array", b));
}

template <gemel::opencl::DeviceMatrix T>
auto diag_matrix(const T& x) {
  using namespace gemel::opencl;
  const Shape shape = Shape::of_matrix(x.size(), x.size());
  return twin<Computed<T>>(
      "diag_matrix",
      [&](const Tree& t) {
        return placed(zeros(shape).as_ints(false), layout_of(shape).diagonal(), t);
      },
      [](const auto& m) { return math::diag_matrix(host_column(m)); }, as_column("diag_matrix", x));
}

template <gemel::opencl::DeviceMatrix A, gemel::Flat D>
auto add_diag(const A& a, const D& addend) {
  using namespace gemel::opencl;
  return twin<Computed<A, D>>(
      "add_diag", with_diagonal_added,
      [](const auto& m, const auto& d) { return math::add_diag(m, d); }, a,
      as_column("add_diag", addend));
}

template <gemel::MatrixLike A, gemel::opencl::DeviceMatrix D>
  requires gemel::Reals<A>
auto add_diag(const A& a, const D& addend) {
  return math::add_diag(gemel::opencl::lazy(a), addend);
}

template <gemel::opencl::DeviceMatrix T>
auto symmetrize_from_lower_tri(const T& x) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "symmetrize_from_lower_tri", symmetrized,
      [](const auto& m) { return math::symmetrize_from_lower_tri(m); }, x);
}

template <gemel::Container V, gemel::Container M>
  requires gemel::opencl::DeviceOperands<V, M>
auto diag_pre_multiply(const V& v, const M& m) {
  using namespace gemel::opencl;
  return twin<Computed<V, M>>(
      "diag_pre_multiply",
      [](const Tree& d, const Tree& x) { return d.size() != x.rows() ? Attempt() : x * d; },
      [](const auto& d, const auto& x) { return math::diag_pre_multiply(host_column(d), x); },
      as_column("diag_pre_multiply", v), m);
}

template <gemel::Container M, gemel::Container V>
  requires gemel::opencl::DeviceOperands<M, V>
auto diag_post_multiply(const M& m, const V& v) {
  using namespace gemel::opencl;
  return twin<Computed<M, V>>(
      "diag_post_multiply",
      [](const Tree& x, const Tree& d) {
        return d.size() != x.cols() ? Attempt() : x * d.transposed();
      },
      [](const auto& x, const auto& d) { return math::diag_post_multiply(x, host_column(d)); }, m,
      as_column("diag_post_multiply", v));
}

}  // namespace stan::math
