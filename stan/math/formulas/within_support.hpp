// Confines a density whose terms are split by argument to its support.
#pragma once

#include <stan/math/formulas/distribution.hpp>

namespace gemel {

// Adds a term that, where `inside` is false, makes the value `edge` and cancels every partial. The
// other terms must be finite there. They stay apart, so those of scalars are still done once a
// call. I lists all the arguments.
template <std::size_t... I, class... T>
auto within_support(const auto& inside, const Bundle<T...>& all, const auto& edge) {
  return unpack(
      [&](const T&... each) {
        const auto total = [&](auto entry) { return (each.template at<entry>() + ...); };
        const auto correction = branch(
            inside, [] { return bundle(no_partial, (void(I), no_partial)...); },
            [&] { return bundle(edge, -total(std::integral_constant<std::size_t, I + 1>{})...); });
        return terms(each..., term<I...>(correction));
      },
      all);
}

}  // namespace gemel
