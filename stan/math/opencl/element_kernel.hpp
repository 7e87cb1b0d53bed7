// An element formula as a fused kernel: its checks, value and partials in one pass.
// cpu/loop.hpp is its twin.
#pragma once

#include <stan/math/formulas/validate.hpp>
#include <stan/math/opencl/runtime.hpp>
#include <stan/math/opencl/traced_control.hpp>
#include <stan/math/opencl/traced_primitives.hpp>

#include <bitset>
#include <cstddef>
#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace gemel::opencl {

// One argument as a kernel reads it: a scalar, or a buffer of doubles or ints.
struct Operand {
  double scalar = 0;
  Buffer buffer{};
  bool holds_ints = false;

  GEMEL_API double element(std::ptrdiff_t i) const;
};

// A kernel's parameters may take as little as 1,024 bytes, which bounds its operands.
inline constexpr std::size_t most_operands = 102;

// A set of the entries of a point. Entry 0 is the value, and entry k + 1 the partial for operand k.
using Entries = std::bitset<most_operands + 1>;

struct Job {
  std::ptrdiff_t count;
  std::vector<Operand> operands;
  Entries stored;  // those that go to buffers
  Entries summed;  // those that are added up
};

// The kernel that takes a job's elements to the formula: see element_sources.hpp.
struct ElementWalk {
  const char* source;
  std::vector<std::pair<const char*, std::size_t>> macros;
  std::vector<Argument> arguments;  // those that follow OPERANDS
  std::size_t step;                 // the elements that a work group takes at a time
  std::size_t groups_each = 8;      // for each compute unit, at most
  std::size_t own_totals = 0;       // the columns that it adds to the table
};

struct Outcome {
  std::ptrdiff_t first_failure;  // or -1
  std::vector<double> totals;    // one for each entry, then the walk's own
  std::vector<Buffer> streams;   // one for each entry
};

class ElementKernel {
 public:
  // The outputs are the mask of valid elements, the value, and the partials.
  GEMEL_API explicit ElementKernel(const Graph::Printed& printed);

  // Whether it relies on a deferred pair.
  bool is_deferred() const { return deferred_; }

  // A rough cost of one element on the CPU.
  double host_nanoseconds() const { return host_nanoseconds_; }

  // The job has at least one element.
  GEMEL_API Outcome run(const Job& job) const;
  GEMEL_API Outcome run(const Job& job, const ElementWalk& walk) const;

 private:
  std::string function_;
  bool deferred_;
  double host_nanoseconds_;
  mutable std::mutex mutex_;
  mutable std::map<std::vector<std::size_t>, Kernel> kernels_;
};

// From the operands to an ElementKernel's outputs.
using ElementFormula = std::vector<Handle> (*)(const std::vector<Traced>& operands);

// Runs the formula on the kernel lane once for each number of operands, and keeps the kernel.
GEMEL_API const ElementKernel& recorded_kernel(ElementFormula formula, std::size_t arity);

template <class E, Use use, Part part>
std::vector<Handle> trace_element(const std::vector<Traced>& x) {
  constexpr std::size_t arity = decltype(E::arguments)::size;
  const auto found = with_indices<arity>([&](auto... i) { return checked<E, use, part>(x[i]...); });
  std::vector<Handle> outputs{TracedMask(get<0>(found))};
  for_indices<arity + 1>([&](auto k) {
    const bool read = k == 0 || use.wants(k - 1);
    outputs.push_back(read ? Traced(get<k>(get<1>(found))) : Traced());
  });
  return outputs;
}

template <class E, Use use, ArgSet vectors>
const ElementKernel& element_kernel() {
  static const ElementKernel& kernel =
      recorded_kernel(trace_element<E, use, each_element(vectors)>, decltype(E::arguments)::size);
  return kernel;
}

// The host words the error, from the arguments of the element that failed.
template <class E, ArgSet vectors>
void reject_job(const char* function, const Job& job, std::ptrdiff_t index) {
  with_indices<decltype(E::arguments)::size>([&](auto... i) {
    reject_element<E>(function, vectors, index, {job.operands[i].element(index)...});
  });
}

// Runs a job, and throws as the CPU would if an element fails.
template <class E, ArgSet vectors>
Outcome run_elements(const char* function, const ElementKernel& kernel, const Job& job) {
  Outcome outcome = kernel.run(job);
  if (outcome.first_failure >= 0) {
    reject_job<E, vectors>(function, job, outcome.first_failure);
  }
  return outcome;
}

}  // namespace gemel::opencl

#ifndef GEMEL_COMPILED
#include <stan/math/opencl/element_kernel.cpp>
#endif
