// Compares one call on the CPU with the same call on the device, for the parity report.
//
//   TEST(Multiply, Parity) {
//     expect_parity(
//         {.name = "multiply", .label = "7 x 3 by 3 x 5", .x = 7, .floor = 1},
//         [](const auto& a, const auto& b) { return multiply(a, b); },
//         [](const auto& a, const auto& b) {
//           return from_matrix_cl(multiply(to_matrix_cl(a), to_matrix_cl(b)));
//         },
//         a, b);
//   }
//
// The report finds a test by two marks: "Parity" in its name, and the entry's name in quotes
// somewhere in its file.
#pragma once

#include <test/support/gradient.hpp>
#include <test/support/parity_case.hpp>

namespace gemel::test {

// The outputs of f, and the gradient of a sum in which each has a weight of its own.
Numbers weighted_gradient(const FlatFunction<var>& f, const std::vector<double>& x);

// Every scalar of the arguments becomes a var. Capture data in the callables, which return
// scalars or host containers.
template <class Host, class Device, class First, class... Rest>
void expect_parity(const ParityCase& parity, const Host& host, const Device& device,
                   const First& first, const Rest&... rest) {
  std::vector<double> x;
  flatten(first, x);
  (flatten(rest, x), ...);
  expect_parity(
      parity, [&] { return weighted_gradient(flat_function<var>(host, first, rest...), x); },
      [&] { return weighted_gradient(flat_function<var>(device, first, rest...), x); });
}

}  // namespace gemel::test
