// The mirrored pairs whose OpenCL side must not run, each with the reason.
#pragma once

#include <map>
#include <string_view>

namespace gemel::opencl {

// Only the parity tests change this: they empty it to try a pair before it is accepted.
inline std::map<std::string_view, std::string_view>& deferrals() {
  static std::map<std::string_view, std::string_view> pairs{
#include <stan/math/opencl/deferred.inc>
  };
  return pairs;
}

}  // namespace gemel::opencl
