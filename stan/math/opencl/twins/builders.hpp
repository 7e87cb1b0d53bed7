// Twins that fill a new matrix. The caller names the result: zeros_vector<matrix_cl<double>>(n).
#pragma once

#include <stan/math/names/matrix/builders.hpp>
#include <stan/math/names/matrix/combine.hpp>
#include <stan/math/opencl/twins/twin.hpp>

#include <concepts>

namespace gemel::opencl {

template <class T>
concept DeviceReals = std::same_as<T, matrix_cl<double>>;
template <class T>
concept DeviceInts = std::same_as<T, matrix_cl<int>>;

// A result that loses nothing of the scalar T.
template <class Result, class T>
concept CanHold = OnDevice<Result> && std::same_as<MovedScalar<Result, T>, ScalarOf<Result>>;

// twin, for a result that is stored at once. Its shape must be one that can exist.
template <class Result, class... Args>
Result builder_twin(const char* pair, const Shape& shape, auto device, auto host,
                    const Args&... args) {
  const auto build = [&](const auto&... trees) {
    return std::min(shape.rows(), shape.cols()) < 0 ? Attempt() : Attempt(device(shape, trees...));
  };
  return twin<Expression<ScalarOf<Result>>>(pair, build, host, args...).eval();
}

inline Shape row_shape(Index size) { return {1, size, true}; }

inline Tree filled_with(const Shape& shape, const Tree& x) { return x.repeated(shape); }
inline Tree ones(const Shape& shape) { return filled_with(shape, 1.0); }

inline Tree element_numbers(const Shape& shape) {
  return Tree::counting(shape, 0, 1, shape.rows());
}

inline auto one_hot_at(Index position) {
  return [=](const Shape& shape) {
    return position < 1 || position > shape.size()
               ? Attempt()
               : Attempt(Tree::counting(shape, 1 - position, 1, shape.rows()) == 0.0);
  };
}

inline auto spaced_reals(double low, double high) {
  return [=](const Shape& shape) -> Attempt {
    if (!(-inf < low && low <= high && high < inf)) {
      return {};
    }
    const Tree k = element_numbers(shape);
    const auto last = static_cast<double>(shape.size() - 1);
    const double step = (high - low) / std::max(last, 1.0);
    // Counting from the end that is larger in size would cancel at the other.
    return std::abs(high) < std::abs(low) && last > 0
               ? where(k == 0.0, low, high - (last - k) * step)
               : where(k == last, high, low + k * step);
  };
}

// With too few integers to go round, each is repeated. Otherwise they are a whole step apart.
inline auto spaced_ints(Index low, Index high) {
  return [=](const Shape& shape) -> Attempt {
    const Index size = shape.size();
    const Index range = high - low;
    if (range < 0) {
      return {};
    }
    const bool few = range + 1 < size;
    const Index repeats = few ? (size + range) / (range + 1) : 1;
    const Index step = few || size < 2 ? 1 : range / (size - 1);
    return static_cast<double>(size == 1 ? high : low) +
           trunc(element_numbers(shape) / static_cast<double>(repeats)) * static_cast<double>(step);
  };
}

}  // namespace gemel::opencl

namespace stan::math {

template <gemel::OnDevice Result, gemel::Real T>
  requires gemel::opencl::CanHold<Result, T>
Result rep_vector(const T& x, int size) {
  return gemel::opencl::builder_twin<Result>(
      "rep_vector", {size, 1}, gemel::opencl::filled_with,
      [&](const T& y) { return math::rep_vector(y, size); }, x);
}

template <gemel::OnDevice Result, gemel::Real T>
  requires gemel::opencl::CanHold<Result, T>
Result rep_row_vector(const T& x, int size) {
  return gemel::opencl::builder_twin<Result>(
      "rep_row_vector", gemel::opencl::row_shape(size), gemel::opencl::filled_with,
      [&](const T& y) { return math::rep_row_vector(y, size); }, x);
}

template <gemel::OnDevice Result, gemel::Real T>
  requires gemel::opencl::CanHold<Result, T>
Result rep_array(const T& x, int size) {
  return gemel::opencl::builder_twin<Result>(
      "rep_array", {size, 1}, gemel::opencl::filled_with,
      [&](const T& y) { return math::rep_array(y, size); }, x);
}

template <gemel::OnDevice Result, gemel::Real T>
  requires gemel::opencl::CanHold<Result, T>
Result rep_matrix(const T& x, int rows, int cols) {
  return gemel::opencl::builder_twin<Result>(
      "rep_matrix", gemel::opencl::Shape::of_matrix(rows, cols), gemel::opencl::filled_with,
      [&](const T& y) { return math::rep_matrix(y, rows, cols); }, x);
}

template <gemel::opencl::DeviceMatrix T>
auto rep_matrix(const T& x, int copies) {
  using namespace gemel::opencl;
  const auto columns = twin<Moved<T>>(
      "rep_matrix",
      [&](const Tree& t) {
        return copies < 0 ? Attempt() : t.repeated(Shape::of_matrix(t.size(), copies));
      },
      [&](const auto& m) { return math::rep_matrix(host_column(m), copies); },
      as_column("rep_matrix", x));
  return is_row(x) ? Moved<T>(columns.tree().transposed()) : columns;
}

template <gemel::opencl::DeviceReals Result>
Result zeros_vector(int size) {
  using namespace gemel::opencl;
  return builder_twin<Result>("zeros_vector", {size, 1}, zeros,
                              [&] { return math::zeros_vector(size); });
}

template <gemel::opencl::DeviceReals Result>
Result zeros_row_vector(int size) {
  using namespace gemel::opencl;
  return builder_twin<Result>("zeros_row_vector", row_shape(size), zeros,
                              [&] { return math::zeros_row_vector(size); });
}

template <gemel::opencl::DeviceReals Result>
Result zeros_array(int size) {
  using namespace gemel::opencl;
  return builder_twin<Result>("zeros_array", {size, 1}, zeros,
                              [&] { return math::zeros_array(size); });
}

template <gemel::opencl::DeviceInts Result>
Result zeros_int_array(int size) {
  using namespace gemel::opencl;
  return builder_twin<Result>("zeros_int_array", {size, 1}, zeros,
                              [&] { return math::zeros_int_array(size); });
}

template <gemel::opencl::DeviceReals Result>
Result ones_vector(int size) {
  using namespace gemel::opencl;
  return builder_twin<Result>("ones_vector", {size, 1}, ones,
                              [&] { return math::ones_vector(size); });
}

template <gemel::opencl::DeviceReals Result>
Result ones_row_vector(int size) {
  using namespace gemel::opencl;
  return builder_twin<Result>("ones_row_vector", row_shape(size), ones,
                              [&] { return math::ones_row_vector(size); });
}

template <gemel::opencl::DeviceReals Result>
Result ones_array(int size) {
  using namespace gemel::opencl;
  return builder_twin<Result>("ones_array", {size, 1}, ones,
                              [&] { return math::ones_array(size); });
}

template <gemel::opencl::DeviceInts Result>
Result ones_int_array(int size) {
  using namespace gemel::opencl;
  return builder_twin<Result>("ones_int_array", {size, 1}, ones,
                              [&] { return math::ones_int_array(size); });
}

template <gemel::opencl::DeviceReals Result>
Result one_hot_vector(int size, int position) {
  using namespace gemel::opencl;
  return builder_twin<Result>("one_hot_vector", {size, 1}, one_hot_at(position),
                              [&] { return math::one_hot_vector(size, position); });
}

template <gemel::opencl::DeviceReals Result>
Result one_hot_row_vector(int size, int position) {
  using namespace gemel::opencl;
  return builder_twin<Result>("one_hot_row_vector", row_shape(size), one_hot_at(position),
                              [&] { return math::one_hot_row_vector(size, position); });
}

template <gemel::opencl::DeviceReals Result>
Result one_hot_array(int size, int position) {
  using namespace gemel::opencl;
  return builder_twin<Result>("one_hot_array", {size, 1}, one_hot_at(position),
                              [&] { return math::one_hot_array(size, position); });
}

template <gemel::opencl::DeviceInts Result>
Result one_hot_int_array(int size, int position) {
  using namespace gemel::opencl;
  return builder_twin<Result>("one_hot_int_array", {size, 1}, one_hot_at(position),
                              [&] { return math::one_hot_int_array(size, position); });
}

template <gemel::opencl::DeviceReals Result>
Result linspaced_vector(int size, double low, double high) {
  using namespace gemel::opencl;
  return builder_twin<Result>("linspaced_vector", {size, 1}, spaced_reals(low, high),
                              [&] { return math::linspaced_vector(size, low, high); });
}

template <gemel::opencl::DeviceReals Result>
Result linspaced_row_vector(int size, double low, double high) {
  using namespace gemel::opencl;
  return builder_twin<Result>("linspaced_row_vector", row_shape(size), spaced_reals(low, high),
                              [&] { return math::linspaced_row_vector(size, low, high); });
}

template <gemel::opencl::DeviceReals Result>
Result linspaced_array(int size, double low, double high) {
  using namespace gemel::opencl;
  return builder_twin<Result>("linspaced_array", {size, 1}, spaced_reals(low, high),
                              [&] { return math::linspaced_array(size, low, high); });
}

template <gemel::opencl::DeviceInts Result>
Result linspaced_int_array(int size, int low, int high) {
  using namespace gemel::opencl;
  return builder_twin<Result>("linspaced_int_array", {size, 1}, spaced_ints(low, high),
                              [&] { return math::linspaced_int_array(size, low, high); });
}

template <gemel::opencl::DeviceReals Result>
Result uniform_simplex(int size) {
  using namespace gemel::opencl;
  return builder_twin<Result>(
      "uniform_simplex", {size, 1},
      [&](const Shape& shape) { return size == 0 ? Attempt() : filled_with(shape, 1.0 / size); },
      [&] { return math::uniform_simplex(size); });
}

template <gemel::opencl::DeviceReals Result>
Result identity_matrix(int size) {
  using namespace gemel::opencl;
  return builder_twin<Result>(
      "identity_matrix", Shape::of_matrix(size, size),
      [](const Shape& shape) { return rows_below_diagonal(shape) == 0.0; },
      [&] { return math::identity_matrix(size); });
}

}  // namespace stan::math
