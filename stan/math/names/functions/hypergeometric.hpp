// Stan's names for the hypergeometric functions.
#pragma once

#include <stan/math/cpu/hypergeometric.hpp>
#include <stan/math/names/bind.hpp>

namespace gemel {

template <class A, class B, class Z>
ResultScalar<A, B, Z> checked_pfq(const char* function, const A& a, const B& b, const Z& z) {
  check_rule(function, "a", finite, a);
  check_rule(function, "b", finite, b);
  check_rule(function, "z", finite, z);
  const ScratchFor<A, B, Z> scratch;
  return host::pfq(function, scalars_of(a), scalars_of(b), peel<0>(z));
}

}  // namespace gemel

namespace stan::math {

auto hypergeometric_1F0(const gemel::Reals auto& a, const gemel::Reals auto& z) {
  return gemel::elementwise<gemel::Hypergeometric1F0>("hypergeometric_1F0", a, z);
}

auto hypergeometric_2F1(const gemel::Reals auto& a1, const gemel::Reals auto& a2,
                        const gemel::Reals auto& b1, const gemel::Reals auto& z) {
  return gemel::elementwise<gemel::Hypergeometric2F1>("hypergeometric_2F1", a1, a2, b1, z);
}

auto hypergeometric_3F2(const gemel::Container auto& a, const gemel::Container auto& b,
                        const gemel::Real auto& z) {
  if (gemel::size_of(a) != 3) {
    gemel::refuse_sizes("hypergeometric_3F2", "a", gemel::size_of(a), "p", 3);
  }
  if (gemel::size_of(b) != 2) {
    gemel::refuse_sizes("hypergeometric_3F2", "b", gemel::size_of(b), "q", 2);
  }
  return gemel::checked_pfq("hypergeometric_3F2", a, b, z);
}

auto hypergeometric_pFq(const gemel::Container auto& a, const gemel::Container auto& b,
                        const gemel::Real auto& z) {
  return gemel::checked_pfq("hypergeometric_pFq", a, b, z);
}

}  // namespace stan::math
