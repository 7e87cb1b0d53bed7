// The wording of errors, the same for every back end.
#pragma once

#include <stan/math/support/config.hpp>

#include <cstddef>
#include <string>

namespace gemel {

// Where in an argument a bad value sits, counting from 0. Messages count from 1.
struct Position {
  std::ptrdiff_t index = -1;
  std::ptrdiff_t column = -1;
};

// The shortest text that reads back as the same number.
GEMEL_API std::string to_text(double x);

// "name[3]" or "name[3, 2]".
GEMEL_API std::string subscripted(const char* name, Position where);

// Throws std::domain_error, which makes a sampler reject the draw:
// "function: name[3] is value, but must be requirement!". A "{}" in the requirement stands for
// `other`.
[[noreturn, gnu::cold]] GEMEL_API void reject_value(const char* function, const char* name,
                                                    Position where, double value,
                                                    const char* requirement, double other = 0);

// Throws std::domain_error: "function: name problem".
[[noreturn, gnu::cold]] GEMEL_API void reject_argument(const char* function, const char* name,
                                                       const std::string& problem);

// Throws std::domain_error for valid arguments at which a formula gave NaN.
[[noreturn, gnu::cold]] GEMEL_API void reject_result(const char* function, Position where,
                                                     const double* arguments, std::size_t count);

// Throws std::invalid_argument, which ends a run.
[[noreturn, gnu::cold]] GEMEL_API void refuse_sizes(const char* function, const char* name_a,
                                                    std::ptrdiff_t size_a, const char* name_b,
                                                    std::ptrdiff_t size_b);

// Throws std::invalid_argument: "function: name problem".
[[noreturn, gnu::cold]] GEMEL_API void refuse_argument(const char* function, const char* name,
                                                       const std::string& problem);

// Throws std::out_of_range for an index, counted from 1, that is not in 1..size.
[[noreturn, gnu::cold]] GEMEL_API void refuse_index(const char* function, const char* name,
                                                    std::ptrdiff_t size, std::ptrdiff_t index);

}  // namespace gemel

#ifndef GEMEL_COMPILED
#include <stan/math/support/error.cpp>
#endif
