// Compares a twin with the CPU on one set of inputs, at several sizes. Each case runs on the
// device, and under 10 rows also as small work does on the host, and with its pair deferred.
#pragma once

#include <stan/math/opencl/deferrals.hpp>
#include <stan/math/opencl/generator/expression.hpp>
#include <test/opencl/twin_calls.hpp>

#include <gtest/gtest.h>

#include <functional>
#include <string>
#include <vector>

namespace gemel::test::twin_inputs {

using namespace twin_calls;

template <class Matrix, class Column, class Row>
struct Inputs {
  int rows;
  int cols;
  Matrix m;
  Matrix n;
  Column u;  // as long as a column, like v
  Column v;
  Row r;
  var s;
};
using OnHost = Inputs<Eigen::MatrixX<var>, Eigen::VectorX<var>, Eigen::RowVectorX<var>>;
using OnCard = Inputs<opencl::DeviceVar, opencl::DeviceVar, opencl::DeviceVar>;

// With `special`, u and m also hold in turn a NaN, each infinity, and huge and tiny numbers.
enum class Values : bool { ordinary, special };

// The rows and the columns, and then the elements.
template <class T>
std::vector<var> outputs_of(const T& result) {
  if constexpr (OnDevice<T>) {
    return outputs_of(from_matrix_cl(result));
  } else {
    std::vector<var> all;
    if constexpr (!Real<T>) {
      all = {shape_of(result)[0], shape_of(result)[1]};
    }
    flatten(result, all);
    return all;
  }
}

template <class In>
using Side = std::function<std::vector<var>(const In&)>;

// Each input is a slice of x, so each has a gradient.
inline OnHost host_inputs(int rows, int cols, const std::vector<var>& x) {
  const var* next = x.data();
  const auto take = [&](Index height, Index width) {
    return Eigen::Map<const Eigen::MatrixX<var>>(std::exchange(next, next + height * width), height,
                                                 width);
  };
  return {rows,          cols,          take(rows, cols), take(rows, cols),
          take(rows, 1), take(rows, 1), take(1, cols),    x.back()};
}

inline void expect_same_without_kernels(const std::function<Numbers()>& host,
                                        const std::function<Numbers()>& twin) {
  const auto attempt = [](const std::function<Numbers()>& call, std::string& thrown) {
    try {
      const Numbers found = call();
      std::vector<double> all = found.values;
      all.insert(all.end(), found.gradient.begin(), found.gradient.end());
      return all;
    } catch (const std::logic_error& error) {
      thrown = error.what();
      return std::vector<double>();
    }
  };
  std::string wanted_error;
  std::string found_error;
  const std::vector<double> wanted = attempt(host, wanted_error);
  const std::vector<double> found = attempt(twin, found_error);
  ASSERT_EQ(found_error, wanted_error);
  ASSERT_EQ(found.size(), wanted.size());
  for (std::size_t k = 0; k < found.size(); ++k) {
    if (found[k] != wanted[k] && !(std::isnan(found[k]) && std::isnan(wanted[k]))) {
      ASSERT_NEAR(found[k], wanted[k], 1e-11 * std::max(1.0, std::abs(wanted[k]))) << "at " << k;
    }
  }
}

inline void compare_at(const char* name, const std::string& what, const Side<OnHost>& host,
                       const Side<OnCard>& device, int rows, int cols,
                       const std::vector<double>& x) {
  const std::function<Numbers()> on_host = [&] {
    return weighted_gradient([&](const auto& in) { return host(host_inputs(rows, cols, in)); }, x);
  };
  const std::function<Numbers()> on_device = [&] {
    const auto moved = [&](const std::vector<var>& in) {
      const OnHost h = host_inputs(rows, cols, in);
      return device({rows, cols, to_matrix_cl(h.m), to_matrix_cl(h.n), to_matrix_cl(h.u),
                     to_matrix_cl(h.v), to_matrix_cl(h.r), h.s});
    };
    return weighted_gradient(moved, x);
  };
  ParityCase parity = sized(name, what, Index{rows} * cols);
  parity.empty = rows <= 1;  // a result may then have no elements, or be its argument
  expect_parity(parity, on_host, on_device);
  if (rows < 10) {
    SCOPED_TRACE(std::string(name) + ", " + parity.label);
    const bool was_forced = opencl::is_device_forced();
    opencl::force_device(false);
    expect_same_without_kernels(on_host, on_device);
    // The generator asks about its own pair only once for each kernel.
    if (name != std::string("expression") && opencl::deferrals().emplace(name, "a test").second) {
      expect_same_without_kernels(on_host, on_device);
      opencl::deferrals().erase(name);
    }
    opencl::force_device(was_forced);
  }
}

inline void compare_sides(const char* name, const Side<OnHost>& host, const Side<OnCard>& device,
                          Values values) {
  const auto numbers = [](int rows, int cols) {
    const VectorXd x = wave(2 * rows * cols + 2 * rows + cols + 1, 0.3);
    std::vector<double> all(x.begin(), x.end());
    all.back() = 0.8;
    return all;
  };
  for (const auto& [rows, cols] :
       {std::pair{0, 0}, {1, 1}, {7, 3}, {37, 37}, {3, 1031}, {2311, 3}}) {
    if (rows * cols < 2000 || std::getenv("GEMEL_TEST_SIMULATED") == nullptr) {
      compare_at(name, std::to_string(rows) + " x " + std::to_string(cols), host, device, rows,
                 cols, numbers(rows, cols));
    }
  }
  for (const double special : {nan, inf, -inf, 1e200, -800.0, 0.0}) {
    std::vector<double> x = numbers(7, 3);
    x[9] = x[2 * 21 + 4] = special;
    if (values == Values::special) {
      compare_at(name, "one " + to_text(special), host, device, 7, 3, x);
    }
  }
}

void compare(const char* name, auto host, std::invocable<OnCard> auto device,
             Values values = Values::ordinary) {
  compare_sides(
      name, [&](const OnHost& x) { return outputs_of(host(x)); },
      [&](const OnCard& x) { return outputs_of(device(x)); }, values);
}

// A call of one of Stan's names, in which x stands for the inputs.
#define CALL(...) [](const auto& x) { return math::__VA_ARGS__; }

// One generic lambda serves both sides.
void compare(const char* name, auto call, Values values = Values::ordinary) {
  compare(name, call, call, values);
}

}  // namespace gemel::test::twin_inputs
