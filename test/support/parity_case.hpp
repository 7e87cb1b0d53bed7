// One comparison of the CPU with the device, with its types erased. parity.hpp shows its use.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gemel::test {

struct Numbers {
  std::vector<double> values{};
  std::vector<double> gradient{};
};

// A number agrees when |device - CPU| <= tolerance * max(|CPU|, floor) + slack. NaN and the
// infinities must match exactly, and so must an exception's type and text.
struct ParityCase {
  std::string name;           // of the entry in the twin manifest
  std::string label;          // the input, in words
  double x = 0;               // where the report plots the error
  std::string axis = "size";  // what x is
  double tolerance = 1e-10;
  double gradient_tolerance = 1e-8;
  double floor = 0;    // for sums that cancel: the size of their terms
  Numbers slack{};     // what conditioning adds to each number's allowance, or empty
  bool empty = false;  // the input has no elements, so no kernel need run
};

// Runs each side on a nested tape, and forces the device for the second. The test fails if they
// differ, or if the device's side returns without having launched a kernel. When
// GEMEL_PARITY_RECORDS names a file, the outcome is added to it as a line of JSON.
void expect_parity(const ParityCase& parity, const std::function<Numbers()>& host,
                   const std::function<Numbers()>& device);

}  // namespace gemel::test
