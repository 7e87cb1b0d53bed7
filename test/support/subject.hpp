// A function under test, with its types erased, so that one runner serves them all.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace gemel::test {

// The elements of each argument. A scalar argument is the first element of its column.
using Columns = std::vector<std::vector<double>>;

struct Answer {
  std::vector<double> values;  // one for a sum, and one for each element of a map
  Columns gradient;            // of the sum of the values; empty for a data argument
  Columns hessian;             // of scalar calls, by argument
  std::string error;           // the exception's type and text, if there was one
};

enum class Mode : char { reverse, propto, forward, second_order, device };

// One way to call the function. Bit i of each set stands for argument i.
struct Mix {
  Mode mode;
  unsigned vectors;
  unsigned active;

  bool is_vector(std::size_t i) const { return ((vectors >> i) & 1U) != 0; }
  bool is_active(std::size_t i) const { return ((active >> i) & 1U) != 0; }
};

struct Variant : Mix {
  Answer (*call)(const Columns&);

  // Catches what the call throws, and checks that a device call launched a kernel.
  Answer run(const Columns& args) const;
  std::string describe(std::size_t arity) const;
};

// How a call combines its elements.
enum class Kind : char { function, density, log_cdf, cdf };

struct Subject {
  std::string name;
  Kind kind;
  std::size_t arity;
  unsigned reals;  // the arguments that are not integers
  std::vector<Variant> variants;
};

// Adds the subject's tests to GoogleTest.
bool register_subject(const Subject& subject);

}  // namespace gemel::test
