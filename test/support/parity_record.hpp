// What the tests hand to the parity report.
#pragma once

#include <test/support/parity_case.hpp>

#include <cstddef>
#include <string>

namespace gemel::test {

// The place where the two sides are furthest apart.
struct Difference {
  std::string part{};
  std::string host{};
  std::string device{};
  double share = 0;  // of the allowance that the error takes
  double error = 0;
  double allowed = 0;
};

// The shortest text that reads back as x.
std::string shortest_text(double x);

// GEMEL_PARITY_ONLY, if set, lists the entries to compare, with spaces between them.
bool is_parity_wanted(const std::string& name);

// While a pair is deferred, a call on the device may rightly run the CPU code. The report then
// judges the fallback, by trying the call with no deferrals.
bool is_any_pair_deferred();

void write_parity_record(const ParityCase& parity, const std::string& outcome, std::size_t launches,
                         const Difference& worst);

}  // namespace gemel::test
