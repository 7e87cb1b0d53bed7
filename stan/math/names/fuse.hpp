// Applies a user's own formula to containers, on the CPU or the device.
#pragma once

#include <stan/math/formulas/differentiated.hpp>
#include <stan/math/names/bind.hpp>

#include <type_traits>

namespace gemel {

// f of each element, in one loop or kernel with its partials. f is a generic lambda over lanes.
template <class F, Reals... Args>
auto fuse(F, const Args&... args) {
  static_assert(std::is_empty_v<F>, "a formula captures nothing: pass values as arguments");
  static_assert(sizeof...(Args) <= 5, "a formula takes at most five arguments");
  return elementwise<Differentiated<F>>("fuse", args...);
}

}  // namespace gemel
