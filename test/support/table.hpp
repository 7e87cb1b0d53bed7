// Reads the tables of cases. doc/testing.md gives their format.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace gemel::test {

// An expected number, and the absolute error that its conditioning adds to the usual tolerance.
struct Expected {
  double value;
  double slack = 0;
};

struct Row {
  std::string where;  // file, line and text, for a failure's message
  std::vector<double> args;
  std::string rejects;  // if not empty, the call throws std::domain_error with this in its text
  std::optional<Expected> value;
  std::vector<std::optional<Expected>> gradient;  // one for each real argument
  std::vector<std::optional<Expected>> hessian;   // the lower triangle, row by row
};

// A name with several arities has a subject for each, such as wiener_lpdf/8. This is the name.
inline std::string function_in(const std::string& subject) {
  return subject.substr(0, subject.find('/'));
}

// The rows for this function in every .txt file of the folders in GEMEL_TABLES.
const std::vector<Row>& rows_for(const std::string& function);

}  // namespace gemel::test
