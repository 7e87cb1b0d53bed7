// Registers a function of reals for a few chosen mixes, where all of them would cost too much.
#pragma once

#include <test/support/mixes.hpp>

namespace gemel::test {

// The plain scalar call is always among them. A device mix needs the same mix in reverse mode, and
// is left out of a build without OpenCL. F takes the propto flag, then the arguments.
template <Kind kind, std::size_t arity, Mix... mixes, class F>
bool register_mixes(const char* name, F) {
  constexpr ArgSet every = (1U << arity) - 1;
  Subject subject{name, kind, arity, every, {}};
  const auto add = [&]<Mix mix>() {
    constexpr Mix own{mix.mode, mix.vectors & every, mix.active & every};
#ifndef STAN_OPENCL
    if constexpr (mix.mode != Mode::device)
#endif
    {
      with_indices<arity>([&](auto... i) {
        subject.variants.push_back({own, call_mix<F, own, decltype(1.0 * i)...>});
      });
    }
  };
  add.template operator()<Mix{Mode::reverse, 0, 0}>();
  (add.template operator()<mixes>(), ...);
  return register_subject(subject);
}

// Every argument a parameter.
inline constexpr Mix reverse_scalars{Mode::reverse, 0, ~0U};
inline constexpr Mix forward_scalars{Mode::forward, 0, ~0U};
inline constexpr Mix second_order_scalars{Mode::second_order, 0, ~0U};
inline constexpr Mix reverse_vectors{Mode::reverse, ~0U, ~0U};
inline constexpr Mix device_vectors{Mode::device, ~0U, ~0U};

}  // namespace gemel::test
