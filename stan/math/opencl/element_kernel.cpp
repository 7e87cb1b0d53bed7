#ifndef GEMEL_OPENCL_ELEMENT_KERNEL_CPP
#define GEMEL_OPENCL_ELEMENT_KERNEL_CPP
#include <stan/math/opencl/element_kernel.hpp>

#include <stan/math/opencl/element_sources.hpp>

#include <algorithm>
#include <bit>

namespace gemel::opencl {
namespace detail {

inline std::size_t divide_up(std::size_t a, std::size_t b) { return (a + b - 1) / b; }

// How a GLM's columns are split among the work items of a row.
struct Slicing {
  std::size_t slices = 1;
  std::size_t depth = 0;

  explicit Slicing(const Predictor* predictor) {
    constexpr std::size_t registers = 16;
    if (predictor != nullptr) {
      slices = std::min(std::bit_ceil(divide_up(predictor->cols, registers)), device()->group_size);
      depth = divide_up(predictor->cols, slices);
    }
  }
};

inline std::string define(const std::string& name, std::size_t value) {
  return "#define " + name + " " + std::to_string(value) + "\n";
}

inline std::string job_definitions(const Job& job) {
  std::string parameters;
  std::string reads;
  std::string writes;
  for (std::size_t k = 0; k < job.operands.size(); ++k) {
    const Operand& operand = job.operands[k];
    const std::string name = "a" + std::to_string(k);
    const std::string type = operand.holds_ints ? "int" : "double";
    parameters +=
        (operand.buffer ? ", __global const " + type + "* restrict " : ", double ") + name;
    reads += name + (operand.buffer ? "[i]" : "") +
             (job.predictor != nullptr && job.predictor->position == k ? " + shift, " : ", ");
  }
  for (std::size_t k = 0; k <= job.operands.size(); ++k) {
    const std::string entry = std::to_string(k);
    if (contains(job.stored, k)) {
      parameters.append(", __global double* restrict out").append(entry);
      writes.append(" \\\n  out").append(entry).append("[i] = point[").append(entry).append("];");
    } else if (contains(job.summed, k)) {
      writes.append(" \\\n  sums[").append(entry).append("] += point[").append(entry).append("];");
    }
  }
  return define("ENTRIES", job.operands.size() + 1) + define("SUMMED", job.summed) +
         "#define OPERANDS" + parameters.substr(1) +
         "\n#define VISIT(i, shift) \\\n  if (!element(" + reads +
         "point)) failure = fmin(failure, (double)i);" + writes + "\n";
}

inline std::string job_source(const std::string& function, const Job& job, const Slicing& slicing,
                              bool is_light) {
  const std::string shared =
      function + job_definitions(job) + reduction_source + group_totals_source;
  if (job.predictor == nullptr) {
    // A light formula needs several loads in flight to reach the memory's speed.
    return define("UNROLL", is_light && device()->is_gpu ? 4 : 1) + shared + elements_source;
  }
  const bool unroll = device()->is_gpu && slicing.depth <= 32;
  return define("SLICES", slicing.slices) + define("DEPTH", slicing.depth) +
         define("PREDICTOR", job.predictor->position) + "#define UNROLL_DEPTH" +
         (unroll ? " _Pragma(\"unroll\")\n" : "\n") + shared + glm_source;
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
    : function_("bool element("),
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

GEMEL_API Outcome ElementKernel::run(const Job& job) const {
  const detail::Slicing slicing(job.predictor);
  const std::size_t entries = job.operands.size() + 1;
  const std::size_t cols = 1 + entries + (job.predictor != nullptr ? job.predictor->cols : 0);
  const std::size_t step = device()->group_size / slicing.slices;
  const std::size_t most_groups = device()->compute_units * (job.predictor != nullptr ? 2 : 8);
  const std::size_t share =
      detail::divide_up(detail::divide_up(job.count, step), most_groups) * step;
  const std::size_t groups = detail::divide_up(job.count, share);

  const Buffer table(groups * cols * sizeof(double));
  std::vector<Argument> arguments{table, job.count, static_cast<std::ptrdiff_t>(share)};
  std::vector<std::size_t> key{job.stored, job.summed, slicing.slices, slicing.depth};
  for (const Operand& operand : job.operands) {
    arguments.push_back(operand.buffer ? Argument(operand.buffer) : operand.scalar);
    key.push_back(operand.holds_ints ? 2 : operand.buffer ? 1 : 0);
  }
  Outcome outcome{-1, {}, std::vector<Buffer>(entries)};
  for (std::size_t k = 0; k < entries; ++k) {
    if (contains(job.stored, k)) {
      arguments.emplace_back(outcome.streams[k] = Buffer(job.count * sizeof(double)));
    }
  }
  if (job.predictor != nullptr) {
    arguments.insert(arguments.end(),
                     {job.predictor->matrix, job.predictor->cols, job.predictor->weights});
  }

  std::unique_lock lock(mutex_);
  auto known = kernels_.find(key);
  if (known == kernels_.end()) {
    const std::string source = detail::job_source(function_, job, slicing, host_nanoseconds_ < 3);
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
