// A function formula made from its value alone: the partials come from running it on duals.
#pragma once

#include <stan/math/formulas/function.hpp>

namespace gemel {

// F is a generic callable with no state.
template <class F>
struct Differentiated {
  static constexpr bool iterative = true;

  // One pass, with argument k as the variable.
  template <Use use, std::size_t k, class L, class... X>
  static auto along(const X&... x) {
    if constexpr (use.wants(k)) {
      return with_indices<sizeof...(X)>(
          [&](auto... i) { return widen<Dual<L>>(F{}(seed<i == k>(x, L{})...)); });
    } else {
      return dual(no_partial, no_partial);
    }
  }

  template <Use use, class... X>
  static auto joint(X... x) {
    using L = Common<X...>;
    if constexpr (use.wanted == 0) {
      return bundle(widen<L>(F{}(x...)), (void(x), no_partial)...);
    } else {
      const auto passes =
          with_indices<sizeof...(X)>([&](auto... k) { return bundle(along<use, k, L>(x...)...); });
      const L value = get<__builtin_ctz(use.wanted)>(passes).val_;
      return unpack([&](const auto&... pass) { return bundle(value, pass.d_...); }, passes);
    }
  }
};

}  // namespace gemel
