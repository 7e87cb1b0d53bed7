// Twins of the ordered, simplex, sum-to-zero and unit-vector transforms.
#pragma once

#include <stan/math/names/transforms/ordered.hpp>
#include <stan/math/names/transforms/simplex.hpp>
#include <stan/math/names/transforms/unit_vector.hpp>
#include <stan/math/opencl/twins/transform_trees.hpp>

namespace gemel::opencl {

// A transform as twin's device side, which adds its log Jacobian to lp as the CPU's code does.
template <bool jacobian, class T>
auto adding_to(auto& lp, auto transform) {
  return [&, transform](const Tree& x) {
    Tree log_jacobian = 0.0;
    Attempt y = transform(x, jacobian ? &log_jacobian : nullptr);
    if constexpr (jacobian) {
      lp += scalar_of<ResultScalar<T>>(log_jacobian);
    }
    return y;
  };
}

// Whether x is a vector or a matrix decides which transform this is.
template <class T>
Computed<T> zero_sum_twin(const char* pair, auto device, auto host, const T& x) {
  return x.is_matrix() ? twin<Computed<T>>(pair, device, host, x)
                       : vector_twin<ResultScalar<T>>(pair, device, host, x);
}

}  // namespace gemel::opencl

namespace stan::math {

template <bool jacobian, gemel::opencl::DeviceMatrix T>
auto ordered_constrain(const T& x, gemel::Real auto& lp) {
  using namespace gemel::opencl;
  return vector_twin<gemel::ResultScalar<T>>(
      "ordered_constrain", adding_to<jacobian, T>(lp, summed_gaps(1)),
      [&](const auto& m) { return math::ordered_constrain<jacobian>(m, lp); }, x);
}

auto ordered_constrain(const gemel::opencl::DeviceMatrix auto& x) {
  double unused = 0;
  return math::ordered_constrain<false>(x, unused);
}

template <gemel::opencl::DeviceMatrix T>
auto ordered_free(const T& y) {
  using namespace gemel::opencl;
  return vector_twin<gemel::ResultScalar<T>>(
      "ordered_free", log_gaps(1), [](const auto& m) { return math::ordered_free(m); }, y);
}

template <bool jacobian, gemel::opencl::DeviceMatrix T>
auto positive_ordered_constrain(const T& x, gemel::Real auto& lp) {
  using namespace gemel::opencl;
  return vector_twin<gemel::ResultScalar<T>>(
      "positive_ordered_constrain", adding_to<jacobian, T>(lp, summed_gaps(0)),
      [&](const auto& m) { return math::positive_ordered_constrain<jacobian>(m, lp); }, x);
}

auto positive_ordered_constrain(const gemel::opencl::DeviceMatrix auto& x) {
  double unused = 0;
  return math::positive_ordered_constrain<false>(x, unused);
}

template <gemel::opencl::DeviceMatrix T>
auto positive_ordered_free(const T& y) {
  using namespace gemel::opencl;
  return vector_twin<gemel::ResultScalar<T>>(
      "positive_ordered_free", log_gaps(0),
      [](const auto& m) { return math::positive_ordered_free(m); }, y);
}

template <bool jacobian, gemel::opencl::DeviceMatrix T>
auto simplex_constrain(const T& x, gemel::Real auto& lp) {
  using namespace gemel::opencl;
  return vector_twin<gemel::ResultScalar<T>>(
      "simplex_constrain", adding_to<jacobian, T>(lp, simplex_columns),
      [&](const auto& m) { return math::simplex_constrain<jacobian>(m, lp); }, x);
}

auto simplex_constrain(const gemel::opencl::DeviceMatrix auto& x) {
  double unused = 0;
  return math::simplex_constrain<false>(x, unused);
}

template <gemel::opencl::DeviceMatrix T>
auto simplex_free(const T& y) {
  using namespace gemel::opencl;
  return vector_twin<gemel::ResultScalar<T>>(
      "simplex_free", simplex_column_coordinates,
      [](const auto& m) { return math::simplex_free(m); }, y);
}

template <bool jacobian, gemel::opencl::DeviceMatrix T>
auto stochastic_column_constrain(const T& x, gemel::Real auto& lp) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "stochastic_column_constrain", adding_to<jacobian, T>(lp, simplex_columns),
      [&](const auto& m) { return math::stochastic_column_constrain<jacobian>(m, lp); }, x);
}

auto stochastic_column_constrain(const gemel::opencl::DeviceMatrix auto& x) {
  double unused = 0;
  return math::stochastic_column_constrain<false>(x, unused);
}

template <gemel::opencl::DeviceMatrix T>
auto stochastic_column_free(const T& y) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "stochastic_column_free", simplex_column_coordinates,
      [](const auto& m) { return math::stochastic_column_free(m); }, y);
}

template <bool jacobian, gemel::opencl::DeviceMatrix T>
auto stochastic_row_constrain(const T& x, gemel::Real auto& lp) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "stochastic_row_constrain", adding_to<jacobian, T>(lp, simplex_rows),
      [&](const auto& m) { return math::stochastic_row_constrain<jacobian>(m, lp); }, x);
}

auto stochastic_row_constrain(const gemel::opencl::DeviceMatrix auto& x) {
  double unused = 0;
  return math::stochastic_row_constrain<false>(x, unused);
}

template <gemel::opencl::DeviceMatrix T>
auto stochastic_row_free(const T& y) {
  using namespace gemel::opencl;
  return twin<Computed<T>>(
      "stochastic_row_free", simplex_row_coordinates,
      [](const auto& m) { return math::stochastic_row_free(m); }, y);
}

template <bool jacobian, gemel::opencl::DeviceMatrix T>
auto unit_vector_constrain(const T& x, gemel::Real auto& lp) {
  using namespace gemel::opencl;
  return vector_twin<gemel::ResultScalar<T>>(
      "unit_vector_constrain", adding_to<jacobian, T>(lp, direction_of),
      [&](const auto& m) { return math::unit_vector_constrain<jacobian>(m, lp); }, x);
}

auto unit_vector_constrain(const gemel::opencl::DeviceMatrix auto& x) {
  double unused = 0;
  return math::unit_vector_constrain<false>(x, unused);
}

template <gemel::opencl::DeviceMatrix T>
auto unit_vector_free(const T& y) {
  using namespace gemel::opencl;
  return vector_twin<gemel::ResultScalar<T>>(
      "unit_vector_free", unit_coordinates, [](const auto& m) { return math::unit_vector_free(m); },
      y);
}

auto sum_to_zero_constrain(const gemel::opencl::DeviceMatrix auto& x) {
  return gemel::opencl::zero_sum_twin(
      "sum_to_zero_constrain", gemel::opencl::zero_sums,
      [](const auto& m) { return math::sum_to_zero_constrain(m); }, x);
}

template <bool jacobian>
auto sum_to_zero_constrain(const gemel::opencl::DeviceMatrix auto& x, gemel::Real auto&) {
  return math::sum_to_zero_constrain(x);
}

auto sum_to_zero_free(const gemel::opencl::DeviceMatrix auto& y) {
  return gemel::opencl::zero_sum_twin(
      "sum_to_zero_free", gemel::opencl::zero_sum_coordinates,
      [](const auto& m) { return math::sum_to_zero_free(m); }, y);
}

}  // namespace stan::math
