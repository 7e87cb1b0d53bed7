// Twins that read a matrix through another window. None copies an element.
#pragma once

#include <stan/math/names/matrix/reshape.hpp>
#include <stan/math/names/matrix/slices.hpp>
#include <stan/math/opencl/twins/twin.hpp>

namespace gemel::opencl {

// The part with this shape that starts at row i and column j, counted from 1.
inline Attempt part_of(const Tree& x, Index i, Index j, const Shape& shape) {
  if (std::min(i, j) < 1 || std::min(shape.rows(), shape.cols()) < 0 ||
      i + shape.rows() - 1 > x.rows() || j + shape.cols() - 1 > x.cols()) {
    return {};
  }
  return x.block(i - 1, j - 1, shape.rows(), shape.cols()).reshaped(shape);
}

inline Attempt refilled(const Tree& x, Index rows, Index cols, bool by_columns) {
  if (std::min(rows, cols) < 0 || rows * cols != x.size()) {
    return {};
  }
  return by_columns ? x.reshaped(Shape::of_matrix(rows, cols))
                    : x.reshaped(Shape::of_matrix(cols, rows)).transposed();
}

// A block of a matrix that is not const: an expression, and the target of an assignment.
template <class M>
class Block : public Expression<ScalarOf<M>> {
 public:
  Block(const Tree& tree, M& whole, const Layout& layout)
      : Expression<ScalarOf<M>>(tree), whole_(whole), layout_(layout) {}
  Block(const Block&) = default;
  ~Block() = default;

  // A scalar fills the block. Copies of the matrix keep their values.
  template <Flat T>
    requires std::is_same_v<MovedScalar<M, T>, ScalarOf<M>>
  void operator=(const T& value) && {
    assign(tree_of(value));
  }
  void operator=(const Block& other) && { assign(Tree(other.tree())); }

 private:
  void assign(const Tree& part) {
    if (!part.is_scalar()) {
      stan::math::check_size_match("block", "Rows of the block", layout_.rows, "rows of the value",
                                   part.rows());
      stan::math::check_size_match("block", "Columns of the block", layout_.cols,
                                   "columns of the value", part.cols());
    }
    this->tree_ = 0.0;  // it holds the storage, which could then not be written in place
    if constexpr (Active<M>) {
      whole_ = placed(Tree(whole_), layout_, part).variables();
    } else {
      overwrite(whole_, layout_, part);
    }
  }

  M& whole_;
  Layout layout_;
};

}  // namespace gemel::opencl

namespace stan::math {

template <gemel::opencl::DeviceMatrix T>
auto block(const T& x, int i, int j, int rows, int cols) {
  using namespace gemel::opencl;
  return twin<Moved<T>>(
      "block", [&](const Tree& t) { return part_of(t, i, j, Shape::of_matrix(rows, cols)); },
      [&](const auto& m) { return math::block(m, i, j, rows, cols); }, x);
}

template <class M>
  requires std::is_same_v<M, matrix_cl<double>> || std::is_same_v<M, matrix_cl<int>> ||
           std::is_same_v<M, var_value<matrix_cl<double>>>
gemel::opencl::Block<M> block(M& x, int i, int j, int rows, int cols) {
  return {math::block(std::as_const(x), i, j, rows, cols).tree(), x,
          gemel::opencl::layout_of(x).block(i - 1, j - 1, rows, cols)};
}

template <gemel::opencl::DeviceMatrix T>
auto col(const T& x, int j) {
  using namespace gemel::opencl;
  return twin<Moved<T>>(
      "col", [&](const Tree& t) { return part_of(t, 1, j, {t.rows(), 1}); },
      [&](const auto& m) { return math::col(m, j); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto row(const T& x, int i) {
  using namespace gemel::opencl;
  return twin<Moved<T>>(
      "row", [&](const Tree& t) { return part_of(t, i, 1, {1, t.cols(), true}); },
      [&](const auto& m) { return math::row(m, i); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto sub_col(const T& x, int i, int j, int rows) {
  using namespace gemel::opencl;
  return twin<Moved<T>>(
      "sub_col", [&](const Tree& t) { return part_of(t, i, j, {rows, 1}); },
      [&](const auto& m) { return math::sub_col(m, i, j, rows); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto sub_row(const T& x, int i, int j, int cols) {
  using namespace gemel::opencl;
  return twin<Moved<T>>(
      "sub_row", [&](const Tree& t) { return part_of(t, i, j, {1, cols, true}); },
      [&](const auto& m) { return math::sub_row(m, i, j, cols); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto diagonal(const T& x) {
  using namespace gemel::opencl;
  return twin<Moved<T>>(
      "diagonal", [](const Tree& t) { return t.diagonal(); },
      [](const auto& m) { return math::diagonal(m); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto segment(const T& x, int start, int count) {
  using namespace gemel::opencl;
  return vector_twin<MovedScalar<T>>(
      "segment", [&](const Tree& t) { return part_of(t, start, 1, {count, 1}); },
      [&](const auto& v) { return math::segment(v, start, count); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto head(const T& x, int count) {
  using namespace gemel::opencl;
  return vector_twin<MovedScalar<T>>(
      "head", [&](const Tree& t) { return part_of(t, 1, 1, {count, 1}); },
      [&](const auto& v) { return math::head(v, count); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto tail(const T& x, int count) {
  using namespace gemel::opencl;
  return vector_twin<MovedScalar<T>>(
      "tail", [&](const Tree& t) { return part_of(t, t.size() - count + 1, 1, {count, 1}); },
      [&](const auto& v) { return math::tail(v, count); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto reverse(const T& x) {
  using namespace gemel::opencl;
  return vector_twin<MovedScalar<T>>(
      "reverse", [](const Tree& t) { return t.reversed(); },
      [](const auto& v) { return math::reverse(v); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto transpose(const T& x) {
  using namespace gemel::opencl;
  const auto turned = twin<Moved<T>>(
      "transpose", [](const Tree& t) { return t.transposed(); },
      [](const auto& m) { return math::transpose(m); }, x);
  return x.is_matrix() ? turned
                       : Moved<T>(turned.tree().reshaped({x.cols(), x.rows(), !x.is_row_vector()}));
}

template <gemel::opencl::DeviceMatrix T>
auto to_matrix(const T& x) {
  using namespace gemel::opencl;
  return twin<Moved<T>>(
      "to_matrix", [](const Tree& t) { return refilled(t, t.rows(), t.cols(), true); },
      [](const auto& m) { return math::to_matrix(m); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto to_matrix(const T& x, int rows, int cols, int col_major = 1) {
  using namespace gemel::opencl;
  return twin<Moved<T>>(
      "to_matrix", [&](const Tree& t) { return refilled(t, rows, cols, col_major != 0); },
      [&](const auto& m) { return math::to_matrix(m, rows, cols, col_major); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto to_vector(const T& x) {
  using namespace gemel::opencl;
  return twin<Moved<T>>(
      "to_vector", [](const Tree& t) { return t.reshaped({t.size(), 1}); },
      [](const auto& m) { return math::to_vector(m); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto to_row_vector(const T& x) {
  using namespace gemel::opencl;
  return twin<Moved<T>>(
      "to_row_vector", [](const Tree& t) { return t.reshaped({1, t.size(), true}); },
      [](const auto& m) { return math::to_row_vector(m); }, x);
}

// On the device an array is a vector.
template <gemel::opencl::DeviceMatrix T>
auto to_array_1d(const T& x) {
  using namespace gemel::opencl;
  return twin<Moved<T>>(
      "to_array_1d", [](const Tree& t) { return t.reshaped({t.size(), 1}); },
      [](const auto& m) { return math::to_array_1d(m); }, x);
}

}  // namespace stan::math
