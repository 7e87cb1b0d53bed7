// The parity cases of a function that is registered with mixes.hpp.
#pragma once

#include <test/support/subject.hpp>

namespace gemel::test {

// Compares a device variant with the CPU variant of the same mix, on every row of the tables and
// sweeps, and on empty, one-element, NaN, infinite, boundary and invalid input.
void check_parity(const Subject& subject, const Variant& device);

}  // namespace gemel::test
