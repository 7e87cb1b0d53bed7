// The forms in which a square matrix can be a divisor, on any back end.
#pragma once

namespace gemel::host {

// How a square argument x stands for a matrix.
enum class MatrixForm {
  general,            // x
  positive_definite,  // x, which must be symmetric and positive definite
  lower,              // the lower triangle of x
  cholesky_factor,    // x x', for a lower triangular x
};

}  // namespace gemel::host
