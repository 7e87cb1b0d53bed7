// The shape of anything that lives on a device.
#pragma once

#include <stan/math/support/concepts.hpp>

namespace gemel::opencl {

// Rows and columns, and whether they are those of a vector, a row vector or a matrix. A GLM
// broadcasts a row vector, and a matrix with one column has a sum-to-zero transform of its own.
class Shape {
 public:
  Shape() = default;
  Shape(Index rows, Index cols, bool row_vector = false)
      : rows_(rows), cols_(cols), row_vector_(row_vector), matrix_(!row_vector && cols != 1) {}

  static Shape of_matrix(Index rows, Index cols) {
    Shape shape(rows, cols);
    shape.matrix_ = true;
    return shape;
  }

  // Of the same kind, if this size allows it.
  Shape resized(Index rows, Index cols) const {
    return matrix_ ? of_matrix(rows, cols) : Shape(rows, cols, row_vector_ && rows == 1);
  }

  const Shape& shape() const { return *this; }

  Index rows() const { return rows_; }
  Index cols() const { return cols_; }
  Index size() const { return rows_ * cols_; }
  bool is_row_vector() const { return row_vector_; }
  bool is_matrix() const { return matrix_; }

 private:
  Index rows_ = 0;
  Index cols_ = 0;
  bool row_vector_ = false;
  bool matrix_ = false;
};

}  // namespace gemel::opencl
