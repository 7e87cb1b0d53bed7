#ifndef GEMEL_NAMES_MATRIX_BUILDERS_CPP
#define GEMEL_NAMES_MATRIX_BUILDERS_CPP
#include <stan/math/names/matrix/builders.hpp>
#include <stan/math/names/matrix/sizes.hpp>

#include <algorithm>
#include <cstdint>

namespace gemel::detail {

template <class Result>
Result filled(const char* function, int size, typename Result::value_type value) {
  check_new_size(function, "Size", size);
  Result result(size);
  std::fill_n(result.data(), size, value);
  return result;
}

template <class Result>
Result one_hot(const char* function, int size, int position) {
  auto result = filled<Result>(function, size, 0);
  if (position < 1 || position > size) {
    reject_value(function, "Position", {}, position, "in the interval [1, {}]", size);
  }
  result[position - 1] = 1;
  return result;
}

// Integers are spaced in 64 bits, where high - low cannot overflow.
template <class Result, class S>
Result linspaced(const char* function, int size, S low, S high) {
  check_new_size(function, "Size", size);
  stan::math::check_finite(function, "Lower end", low);
  stan::math::check_finite(function, "Upper end", high);
  stan::math::check_greater_or_equal(function, "Upper end", high, low);
  using Element = typename Result::value_type;
  Result result(size);
  Eigen::Map<Eigen::VectorX<Element>>(result.data(), size) =
      Eigen::VectorX<S>::LinSpaced(size, low, high).template cast<Element>();
  return result;
}

}  // namespace gemel::detail

namespace stan::math {

GEMEL_API Eigen::VectorXd linspaced_vector(int size, double low, double high) {
  return gemel::detail::linspaced<Eigen::VectorXd>("linspaced_vector", size, low, high);
}

GEMEL_API Eigen::RowVectorXd linspaced_row_vector(int size, double low, double high) {
  return gemel::detail::linspaced<Eigen::RowVectorXd>("linspaced_row_vector", size, low, high);
}

GEMEL_API std::vector<double> linspaced_array(int size, double low, double high) {
  return gemel::detail::linspaced<std::vector<double>>("linspaced_array", size, low, high);
}

GEMEL_API std::vector<int> linspaced_int_array(int size, int low, int high) {
  return gemel::detail::linspaced<std::vector<int>, std::int64_t>("linspaced_int_array", size, low,
                                                                  high);
}

GEMEL_API Eigen::VectorXd zeros_vector(int size) {
  return gemel::detail::filled<Eigen::VectorXd>("zeros_vector", size, 0);
}

GEMEL_API Eigen::RowVectorXd zeros_row_vector(int size) {
  return gemel::detail::filled<Eigen::RowVectorXd>("zeros_row_vector", size, 0);
}

GEMEL_API std::vector<double> zeros_array(int size) {
  return gemel::detail::filled<std::vector<double>>("zeros_array", size, 0);
}

GEMEL_API std::vector<int> zeros_int_array(int size) {
  return gemel::detail::filled<std::vector<int>>("zeros_int_array", size, 0);
}

GEMEL_API Eigen::VectorXd ones_vector(int size) {
  return gemel::detail::filled<Eigen::VectorXd>("ones_vector", size, 1);
}

GEMEL_API Eigen::RowVectorXd ones_row_vector(int size) {
  return gemel::detail::filled<Eigen::RowVectorXd>("ones_row_vector", size, 1);
}

GEMEL_API std::vector<double> ones_array(int size) {
  return gemel::detail::filled<std::vector<double>>("ones_array", size, 1);
}

GEMEL_API std::vector<int> ones_int_array(int size) {
  return gemel::detail::filled<std::vector<int>>("ones_int_array", size, 1);
}

GEMEL_API Eigen::VectorXd one_hot_vector(int size, int position) {
  return gemel::detail::one_hot<Eigen::VectorXd>("one_hot_vector", size, position);
}

GEMEL_API Eigen::RowVectorXd one_hot_row_vector(int size, int position) {
  return gemel::detail::one_hot<Eigen::RowVectorXd>("one_hot_row_vector", size, position);
}

GEMEL_API std::vector<double> one_hot_array(int size, int position) {
  return gemel::detail::one_hot<std::vector<double>>("one_hot_array", size, position);
}

GEMEL_API std::vector<int> one_hot_int_array(int size, int position) {
  return gemel::detail::one_hot<std::vector<int>>("one_hot_int_array", size, position);
}

GEMEL_API Eigen::VectorXd uniform_simplex(int size) {
  check_positive("uniform_simplex", "Size", size);
  return Eigen::VectorXd::Constant(size, 1.0 / size);
}

GEMEL_API Eigen::MatrixXd identity_matrix(int size) {
  gemel::check_new_size("identity_matrix", "Size", size);
  return Eigen::MatrixXd::Identity(size, size);
}

}  // namespace stan::math
#endif
