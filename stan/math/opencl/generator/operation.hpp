// An element formula with its types erased, so that a tree can hold it.
#pragma once

#include <stan/math/formulas/validate.hpp>
#include <stan/math/opencl/traced_control.hpp>
#include <stan/math/opencl/traced_primitives.hpp>

#include <cstddef>

namespace gemel::opencl {

// A point is the value, then a partial for each argument.
struct Operation {
  std::size_t arity;
  ArgSet wanted;  // the arguments that have partials
  // Each fills a point, and returns whether the arguments are valid.
  Graph::Id (*trace)(const Graph::Id* x, Graph::Id* point);
  bool (*run)(const double* x, double* point);
  void (*reject)(const char* function, std::ptrdiff_t index, const double* x);
};

// Only the rules and terms that involve `vectors` belong to the operation.
template <class E, Use use, ArgSet vectors>
struct ErasedElement {
  static constexpr std::size_t arity = decltype(E::arguments)::size;

  static auto at(auto read, auto write) {
    const auto found = with_indices<arity>(
        [&](auto... i) { return checked<E, use, each_element(vectors)>(read(i)...); });
    for_indices<arity + 1>([&](auto k) { write(k, get<k>(get<1>(found))); });
    return get<0>(found);
  }

  static Graph::Id trace(const Graph::Id* x, Graph::Id* point) {
    return TracedMask(at([&](std::size_t i) { return Traced(Handle{x[i]}); },
                         [&](std::size_t k, Traced entry) { point[k] = entry.id; }))
        .id;
  }

  static bool run(const double* x, double* point) {
    return at([&](std::size_t i) { return x[i]; },
              [&](std::size_t k, double entry) { point[k] = entry; });
  }

  static void reject(const char* function, std::ptrdiff_t index, const double* x) {
    with_indices<arity>([&](auto... i) { reject_element<E>(function, vectors, index, {x[i]...}); });
  }

  static constexpr Operation operation{arity, use.wanted, trace, run, reject};
};

// The function formula F, with the partials for these arguments.
template <class F, std::size_t arity, ArgSet wanted = (1U << arity) - 1>
inline constexpr const Operation& operation_of =
    ErasedElement<FunctionElement<F, arity>, Use{.wanted = wanted}, (1U << arity) - 1>::operation;

}  // namespace gemel::opencl
