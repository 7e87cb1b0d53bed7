// Writes a call once, and compares it with its containers on the host and on the device.
#pragma once

#include <stan/math/opencl/drivers.hpp>
#include <test/support/parity.hpp>

#include <array>
#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

namespace gemel::test::twin_calls {

namespace math = stan::math;
using Eigen::MatrixXd;
using Eigen::VectorXd;
using math::from_matrix_cl;
using math::to_matrix_cl;

// The last is past the size at which a matrix_cl keeps a copy on the host. A simulator gets few.
inline const std::vector<Index> sizes =
    std::getenv("GEMEL_TEST_SIMULATED") != nullptr
        ? std::vector<Index>{1, 9, 257}
        : std::vector<Index>{0, 1, 3, 7, 9, 255, 257, 1000, 4099, 140'001};

// Distinct values between -1 and 1.
inline MatrixXd wave(Index rows, Index cols, double phase) {
  return MatrixXd::NullaryExpr(rows, cols, [=](Index i, Index j) {
    return std::sin(phase + 0.7 * static_cast<double>(i) + 1.9 * static_cast<double>(j * j));
  });
}

inline VectorXd wave(Index size, double phase) { return wave(size, 1, phase); }

inline ParityCase sized(const char* name, const std::string& what, Index size) {
  return {.name = name,
          .label = what + ", " + std::to_string(size) + " elements",
          .x = static_cast<double>(size),
          .tolerance = 1e-12,
          .gradient_tolerance = 1e-11,
          .floor = 1,
          .empty = size == 0};
}

// Where `f` puts its containers. With `resident`, values and adjoints stay on the device.
inline constexpr auto stay = [](const auto& x) { return x; };
inline constexpr auto move = [](const auto& x) { return to_matrix_cl(x); };
inline constexpr auto resident = [](const auto& x) { return opencl::DeviceVar(to_matrix_cl(x)); };

template <class T>
auto returned(const T& result) {
  if constexpr (OnDevice<T>) {
    return from_matrix_cl(result);
  } else {
    return result;
  }
}

// Compares f(stay, args...) with f(put, args...).
template <class Put, class F, class... Args>
void expect_twins(const ParityCase& parity, Put put, F f, const Args&... args) {
  const auto on_device = [&](const auto&... x) { return returned(f(put, x...)); };
  expect_parity(parity, [&](const auto&... x) { return f(stay, x...); }, on_device, args...);
}

}  // namespace gemel::test::twin_calls
