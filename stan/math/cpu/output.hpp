// Builds a container result in the form that the arguments call for.
#pragma once

#include <stan/math/tape/var_matrix.hpp>

#include <vector>

namespace gemel {

// stanc needs a var_value back from a call with one, and an Eigen type otherwise.
template <class T>
inline constexpr bool has_var_matrix = VarMatrix<T>;
template <class T, class Allocator>
inline constexpr bool has_var_matrix<std::vector<T, Allocator>> = has_var_matrix<T>;

// Use as R and C to ask for a std::vector.
inline constexpr int as_array = -2;

// An R x C container with its elements unset.
template <int R, int C, class S>
auto new_container(Index rows, Index cols) {
  if constexpr (R == as_array) {
    return std::vector<S>(rows * cols);
  } else if constexpr (R == 1 || C == 1) {
    return Eigen::Matrix<S, R, C>(rows * cols);
  } else {
    return Eigen::Matrix<S, R, C>(rows, cols);
  }
}

// An R x C result of data. The caller fills `data`, then calls finish.
template <int R, int C, class... Args>
class Output {
  Scratch<> scratch_;
  decltype(new_container<R, C, double>(0, 0)) result_;

 public:
  static constexpr bool taped = false;
  double* const data;

  Output(Index rows, Index cols)
      : result_(new_container<R, C, double>(rows, cols)), data(result_.data()) {}
  static Slots slots() { return {}; }
  auto finish() { return std::move(result_); }
};

// The same for a result on the tape. The caller also links its slots to those of the arguments.
template <int R, int C, class... Args>
  requires(Var<ScalarOf<Args>> || ...)
class Output<R, C, Args...> : public NewVars {
 public:
  static constexpr bool taped = true;

  Output(Index rows, Index cols) : NewVars(rows, cols) {}

  auto finish() const {
    if constexpr (R == as_array) {
      std::vector<var> result(rows * cols);
      join_vars(span(), result.data());
      return result;
    } else if constexpr ((has_var_matrix<Args> || ...)) {
      return stan::math::var_value<Eigen::Matrix<double, R, C>>(static_cast<const NewVars&>(*this));
    } else {
      return var_block<R, C>(span());
    }
  }
};

// R and C for a result shaped like T.
template <class T>
inline constexpr int rows_like = as_array;
template <MatrixLike T>
inline constexpr int rows_like<T> = RowVector<T> && !ColVector<T> ? 1 : Dynamic;
template <class T>
inline constexpr int cols_like = as_array;
template <MatrixLike T>
inline constexpr int cols_like<T> = ColVector<T> ? 1 : Dynamic;

template <class Like, class... Args>
using OutputLike = Output<rows_like<Like>, cols_like<Like>, Args...>;

// A container of S shaped like T, for scalars that do not go on the tape as a block.
template <class Like, class S>
auto container_like(Index rows, Index cols) {
  return new_container<rows_like<Like>, cols_like<Like>, S>(rows, cols);
}

}  // namespace gemel
