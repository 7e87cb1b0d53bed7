#ifndef GEMEL_OPENCL_ELEMENT_KERNEL_CPP
#define GEMEL_OPENCL_ELEMENT_KERNEL_CPP
#include <stan/math/opencl/element_kernel.hpp>

#include <stan/math/opencl/element_sources.hpp>

#include <algorithm>
#include <cstdint>

namespace gemel::opencl {
namespace detail {

inline std::string job_definitions(const Job& job) {
  std::string parameters;
  std::string reads;
  std::string call;
  std::string writes;
  std::string summed;
  for (std::size_t k = 0; k < job.operands.size(); ++k) {
    const Operand& operand = job.operands[k];
    const std::string name = "a" + std::to_string(k);
    const std::string value = "x[" + std::to_string(k) + "]";
    const std::string type = operand.holds_ints ? "int" : "double";
    parameters +=
        (operand.buffer ? ", __global const " + type + "* RESTRICT " : ", double ") + name;
    reads.append(" ").append(value).append(" = ").append(name).append(operand.buffer ? "[i];"
                                                                                     : ";");
    call.append(value).append(", ");
  }
  for (std::size_t k = 0; k <= job.operands.size(); ++k) {
    const std::string entry = std::to_string(k);
    if (job.stored[k]) {
      parameters.append(", __global double* RESTRICT out").append(entry);
      writes.append(" \\\n  out").append(entry).append("[i] = point[").append(entry).append("];");
    } else if (job.summed[k]) {
      writes.append(" \\\n  sums[").append(entry).append("] += point[").append(entry).append("];");
      summed.append("k == ").append(entry).append(" || ");
    }
  }
  return define("ENTRIES", job.operands.size() + 1) + "#define IS_SUMMED(k) (" + summed +
         "false)\n#define OPERANDS" + parameters.substr(1) + "\n#define READ(i)" + reads +
         "\n#define ELEMENT() element(" + call +
         "point)\n#define VISIT(i) \\\n  if (!ELEMENT()) failure = fmin(failure, (double)i);" +
         writes + "\n";
}

// What tells apart the kernels of one formula.
inline std::vector<std::size_t> job_key(const Job& job, const ElementWalk& walk) {
  std::vector<std::size_t> key;
  key.reserve(2 * job.operands.size() + walk.macros.size() + 2);
  key.push_back(reinterpret_cast<std::uintptr_t>(walk.source));
  for (const auto& macro : walk.macros) {
    key.push_back(macro.second);
  }
  for (const Operand& operand : job.operands) {
    key.push_back(operand.holds_ints ? 2 : operand.buffer ? 1 : 0);
  }
  for (std::size_t k = 0; k <= job.operands.size(); ++k) {
    key.push_back(job.stored[k] ? 2 : job.summed[k] ? 1 : 0);
  }
  return key;
}

inline std::vector<double> column_totals(const Buffer& table, std::size_t rows, std::size_t cols) {
  static const Kernel kernel("column_totals", std::string(reduction_source) + column_totals_source);
  std::vector<double> totals(cols);
  const Buffer result(cols * sizeof(double));
  kernel.launch(cols, {table, static_cast<std::ptrdiff_t>(rows), result});
  result.read(totals.data(), cols * sizeof(double));
  return totals;
}

}  // namespace detail

GEMEL_API double Operand::element(std::ptrdiff_t i) const {
  int count = 0;
  double real = scalar;
  if (holds_ints) {
    buffer.read(&count, sizeof count, i * sizeof count);
  } else if (buffer) {
    buffer.read(&real, sizeof real, i * sizeof real);
  }
  return holds_ints ? count : real;
}

GEMEL_API ElementKernel::ElementKernel(const Graph::Printed& printed)
    : function_("__attribute__((always_inline)) bool element("),
      deferred_(opencl::is_deferred("element_loop") ||
                std::ranges::any_of(printed.pairs, opencl::is_deferred)),
      host_nanoseconds_(0.4 + 1.5 * printed.calls + 30 * printed.loops) {
  const std::size_t entries = printed.names.size() - 1;
  for (std::size_t k = 0; k + 1 < entries; ++k) {
    function_ += "double x" + std::to_string(k) + ", ";
  }
  function_ += "double* point) {\n" + printed.statements;
  for (std::size_t k = 0; k < entries; ++k) {
    function_ += "  point[" + std::to_string(k) + "] = " + printed.names[k + 1] + ";\n";
  }
  function_ += "  return " + printed.names[0] + ";\n}\n";
}

GEMEL_API const ElementKernel& recorded_kernel(ElementFormula formula, std::size_t arity) {
  static std::mutex mutex;
  static std::map<std::pair<ElementFormula, std::size_t>, ElementKernel> kernels;
  const std::lock_guard lock(mutex);
  if (const auto known = kernels.find({formula, arity}); known != kernels.end()) {
    return known->second;
  }
  const Recording recording;
  std::vector<Traced> operands;
  for (std::size_t k = 0; k < arity; ++k) {
    operands.emplace_back(Handle{Recording::graph().atom("x" + std::to_string(k))});
  }
  std::vector<Graph::Id> outputs;
  for (const Handle output : formula(operands)) {
    outputs.push_back(output.id);
  }
  return kernels.try_emplace({formula, arity}, Recording::graph().print(outputs)).first->second;
}

GEMEL_API Outcome ElementKernel::run(const Job& job) const {
  // A light formula needs several loads in flight to reach the memory's speed.
  const std::size_t unroll = host_nanoseconds_ < 3 && device()->is_gpu ? 4 : 1;
  return run(job, {elements_source, {{"UNROLL", unroll}}, {}, device()->group_size});
}

GEMEL_API Outcome ElementKernel::run(const Job& job, const ElementWalk& walk) const {
  const std::size_t entries = job.operands.size() + 1;
  const std::size_t cols = 1 + entries + walk.own_totals;
  const std::size_t most_groups = device()->compute_units * walk.groups_each;
  const std::size_t share = groups_for(groups_for(job.count, walk.step), most_groups) * walk.step;
  const std::size_t groups = groups_for(job.count, share);

  const Buffer table(groups * cols * sizeof(double));
  std::vector<Argument> arguments{table, job.count, static_cast<std::ptrdiff_t>(share)};
  for (const Operand& operand : job.operands) {
    arguments.push_back(operand.buffer ? Argument(operand.buffer) : operand.scalar);
  }
  Outcome outcome{-1, {}, std::vector<Buffer>(entries)};
  for (std::size_t k = 0; k < entries; ++k) {
    if (job.stored[k]) {
      arguments.emplace_back(outcome.streams[k] = Buffer(job.count * sizeof(double)));
    }
  }
  arguments.insert(arguments.end(), walk.arguments.begin(), walk.arguments.end());

  const std::vector<std::size_t> key = detail::job_key(job, walk);
  std::unique_lock lock(mutex_);
  auto known = kernels_.find(key);
  if (known == kernels_.end()) {
    std::string source;
    for (const auto& [name, value] : walk.macros) {
      source += define(name, value);
    }
    source += function_ + detail::job_definitions(job) + reduction_source + group_totals_source +
              walk.source;
    known = kernels_.try_emplace(key, "elements", source).first;
  }
  lock.unlock();
  known->second.launch(groups, arguments);

  outcome.totals = detail::column_totals(table, groups, cols);
  if (outcome.totals.front() < inf) {
    outcome.first_failure = static_cast<std::ptrdiff_t>(outcome.totals.front());
  }
  outcome.totals.erase(outcome.totals.begin());
  return outcome;
}

}  // namespace gemel::opencl
#endif
