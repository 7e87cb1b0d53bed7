// An element formula as a fused kernel: its checks, value and partials in one pass.
// cpu/loop.hpp is its twin.
#pragma once

#include <stan/math/formulas/validate.hpp>
#include <stan/math/opencl/runtime.hpp>
#include <stan/math/opencl/traced_control.hpp>
#include <stan/math/opencl/traced_primitives.hpp>

#include <cstddef>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace gemel::opencl {

// One argument as a kernel reads it: a scalar, or a buffer of doubles or ints.
struct Operand {
  double scalar = 0;
  Buffer buffer{};
  bool holds_ints = false;

  GEMEL_API double element(std::ptrdiff_t i) const;
};

// The matrix and weights of a GLM. Their product is added to the argument at `position`.
struct Predictor {
  std::size_t position;
  Buffer matrix;
  std::ptrdiff_t cols;
  Buffer weights;
};

struct Job {
  std::ptrdiff_t count;
  std::vector<Operand> operands;
  ArgSet stored;  // the entries of each point that go to buffers; entry 0 is the value
  ArgSet summed;  // those that are added up
  const Predictor* predictor = nullptr;
};

struct Outcome {
  std::ptrdiff_t first_failure;  // or -1
  std::vector<double> totals;    // one for each entry, then a GLM's partials for its weights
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

 private:
  std::string function_;
  bool deferred_;
  double host_nanoseconds_;
  mutable std::mutex mutex_;
  mutable std::map<std::vector<std::size_t>, Kernel> kernels_;
};

// Runs the formula once on the kernel lane, and keeps the kernel.
template <class E, Use use, ArgSet vectors>
const ElementKernel& element_kernel() {
  static const ElementKernel kernel([] {
    constexpr std::size_t arity = decltype(E::arguments)::size;
    const Recording recording;
    Graph& graph = Recording::graph();
    const auto found = with_indices<arity>([&](auto... i) {
      return checked<E, use, each_element(vectors)>(
          Traced(Handle{graph.atom("x" + std::to_string(i))})...);
    });
    std::vector<Graph::Id> outputs{TracedMask(get<0>(found)).id};
    for_indices<arity + 1>([&](auto k) {
      const bool read = k == 0 || use.wants(k - 1);
      outputs.push_back((read ? Traced(get<k>(get<1>(found))) : Traced()).id);
    });
    return graph.print(outputs);
  }());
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
