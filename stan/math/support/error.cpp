#ifndef GEMEL_SUPPORT_ERROR_CPP
#define GEMEL_SUPPORT_ERROR_CPP
#include <stan/math/support/error.hpp>

#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>

namespace gemel {

GEMEL_API std::string to_text(double x) {
  if (std::isnan(x)) {
    return "nan";
  }
  if (std::abs(x) < 1e15 && x == std::floor(x)) {
    return std::to_string(static_cast<long long>(x));
  }
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), x).ptr};
}

GEMEL_API std::string subscripted(const char* name, Position where) {
  if (where.index < 0) {
    return name;
  }
  const std::string column = where.column < 0 ? "" : ", " + std::to_string(where.column + 1);
  return std::string(name) + "[" + std::to_string(where.index + 1) + column + "]";
}

GEMEL_API void reject_value(const char* function, const char* name, Position where, double value,
                            const char* requirement, double other) {
  std::string rule = requirement;
  if (const std::size_t hole = rule.find("{}"); hole != std::string::npos) {
    rule.replace(hole, 2, to_text(other));
  }
  reject_argument(function, subscripted(name, where).c_str(),
                  "is " + to_text(value) + ", but must be " + rule + "!");
}

GEMEL_API void reject_argument(const char* function, const char* name, const std::string& problem) {
  throw std::domain_error(std::string(function) + ": " + name + " " + problem);
}

GEMEL_API void reject_result(const char* function, Position where, const double* arguments,
                             std::size_t count) {
  std::string point;
  for (std::size_t i = 0; i < count; ++i) {
    point += (i == 0 ? "" : ", ") + to_text(arguments[i]);
  }
  reject_argument(function, subscripted("Result", where).c_str(),
                  "is undefined or did not converge at (" + point + ")!");
}

GEMEL_API void refuse_argument(const char* function, const char* name, const std::string& problem) {
  throw std::invalid_argument(std::string(function) + ": " + name + " " + problem);
}

GEMEL_API void refuse_sizes(const char* function, const char* name_a, std::ptrdiff_t size_a,
                            const char* name_b, std::ptrdiff_t size_b) {
  refuse_argument(function, name_a,
                  "(" + std::to_string(size_a) + ") and " + name_b + " (" + std::to_string(size_b) +
                      ") must match in size");
}

GEMEL_API void refuse_index(const char* function, const char* name, std::ptrdiff_t size,
                            std::ptrdiff_t index) {
  throw std::out_of_range(std::string(function) + ": accessing element out of range. index " +
                          std::to_string(index) + " out of range for " + name + "; " +
                          (size == 0
                               ? "the container is empty"
                               : "expecting index to be between 1 and " + std::to_string(size)));
}

}  // namespace gemel
#endif
