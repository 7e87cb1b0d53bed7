// The driver for random generators, which stay on the host.
//
// A generator is a struct with `arguments`, as a formula has, and draw(rng, x...).
#pragma once

#include <stan/math/cpu/check.hpp>

#include <vector>

namespace gemel {

template <class G>
struct GeneratorElement {
  static constexpr auto arguments = G::arguments;
};

// One draw if all arguments are scalars, and otherwise an array with a draw for each element.
template <class G, class Rng, Flat... Args>
auto draw(const char* function, Rng& rng, const Args&... args) {
  using E = GeneratorElement<G>;
  constexpr ArgSet vectors = vectors_in<Args...>;
  const auto one = [&](Index i, auto... x) {
    if (!rules_hold<E>(x...)) {
      reject_element<E>(function, vectors, i, {x...});
    }
    return G::draw(rng, x...);
  };
  if constexpr (vectors == 0) {
    return one(0, plain_value(args)...);
  } else {
    if (!rules_hold<E, once_a_call(vectors)>(scalar_or_nan(args)...)) {
      reject_element<E>(function, vectors, -1, {scalar_or_nan(args)...});
    }
    const Scratch scratch;
    std::vector<decltype(one(0, scalar_or_nan(args)...))> draws(common_size<E>(function, args...));
    const auto fill = [&](auto... value) {
      for (Index i = 0; i < size_of(draws); ++i) {
        draws[i] = one(i, value(i)...);
      }
    };
    fill(value_reader(args)...);
    return draws;
  }
}

}  // namespace gemel
