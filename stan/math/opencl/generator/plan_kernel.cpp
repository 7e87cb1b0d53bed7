// Launches a plan's kernel.
#ifndef GEMEL_OPENCL_GENERATOR_PLAN_KERNEL_CPP
#define GEMEL_OPENCL_GENERATOR_PLAN_KERNEL_CPP
#include <stan/math/opencl/generator/plan.hpp>
#include <stan/math/opencl/generator/plan_print.hpp>

#include <stan/math/opencl/generator/plan_sources.hpp>
#include <stan/math/opencl/product_kernel.hpp>
#include <stan/math/opencl/transfer.hpp>

#include <algorithm>
#include <memory>
#include <mutex>
#include <string>

namespace gemel::opencl {
namespace detail {

inline void add_layout(std::vector<Argument>& arguments, const Layout& layout) {
  arguments.insert(arguments.end(), {layout.first, layout.strides.row, layout.strides.col});
}

inline void add_leaves(std::vector<Argument>& arguments, const Plan& plan) {
  for (const Plan::Step& step : plan.steps) {
    const Node& node = *step.node;
    if (node.matrix) {
      arguments.emplace_back(std::visit([](const auto& x) { return x.buffer(); }, *node.matrix));
    }
    if (node.kind == Node::Kind::scalar) {
      arguments.emplace_back(node.scalar);
    } else if (node.kind == Node::Kind::gathered) {
      arguments.emplace_back(node.source().size());
    } else if (node.kind != Node::Kind::call) {
      add_layout(arguments, node.layout);
    }
  }
}

// How a task is spread over the device. Each total has a table with this shape.
struct Spread {
  Index groups;
  Shape table;
  std::vector<Argument> arguments;

  explicit Spread(const Task& task) : arguments{task.shape.rows(), task.shape.cols()} {
    const auto group = static_cast<Index>(device()->group_size);
    const auto most_groups = static_cast<Index>(8 * device()->compute_units);
    const Index count = task.shape.size();
    if (task.over == Over::all) {
      const Index share = groups_for(groups_for(count), most_groups) * group;
      groups = groups_for(count, share);
      table = {groups, 1};
      arguments.emplace_back(share);
      return;
    }
    const bool by_row = task.over == Over::each_row;
    const Index lines = task.reduced_shape().size();
    const Index most_parts = std::max<Index>(most_groups * group / lines, by_row ? 1 : group / 8);
    const Index parts = std::min(groups_for(count / lines, 32), most_parts);
    groups = groups_for(lines * parts);
    table = by_row ? Shape(lines, parts) : Shape(parts, lines);
    arguments.insert(arguments.end(), {parts, Index{by_row}});
  }
};

// The totals of a kernel, from their tables.
inline std::vector<Tree> finished_totals(const Task& task, const std::vector<Combine>& combines,
                                         const Buffer& tables, const Shape& table) {
  const Index size = table.size();
  std::vector<Tree> totals;
  if (task.over == Over::all) {
    std::vector<double> parts(size * combines.size());
    tables.read(parts.data(), parts.size() * sizeof(double));
    for (const double* part = parts.data(); const Combine combine : combines) {
      double total = *part++;
      for (Index k = 1; k < size; ++k) {
        total = combined(combine, total, *part++);
      }
      totals.emplace_back(total);
    }
    return totals;
  }
  const Shape shape = task.reduced_shape();
  totals.push_back(size == shape.size()
                       ? Tree(matrix_cl<double>(shape, tables))
                       : reduced(Tree(matrix_cl<double>(table, tables)), task.over, combines[0]));
  if (combines.size() > 1) {
    const Tree failures = Tree(matrix_cl<double>({size, 2}, tables)).block(0, 1, size, 1);
    totals.push_back(reduced(failures, Over::all, Combine::least));
  }
  return totals;
}

template <class T>
Buffer writable_buffer(matrix_cl<T>& matrix) {
  if (!matrix.is_writable(true)) {
    Plan copy;
    const Tree old(matrix);
    copy.outputs.push_back({.value = copy.add(old.node()), .ints = Integer<T>});
    matrix = std::get<matrix_cl<T>>(*run_on_device({copy, matrix}).front().node()->matrix);
  }
  return matrix.buffer();
}

}  // namespace detail

GEMEL_API std::vector<Tree> run_on_device(const Task& task) {
  const detail::PlanKernel& compiled = detail::kernel_for(task);
  const std::vector<Plan::Output>& outputs = task.plan.outputs;
  auto [groups, table, arguments] = detail::Spread(task);
  const Buffer tables(compiled.totals * table.size() * sizeof(double));
  arguments.emplace_back(tables);
  detail::add_layout(arguments, task.destination != nullptr
                                    ? task.destination->layout
                                    : Layout::by_columns(task.shape.rows(), task.shape.cols()));
  detail::add_leaves(arguments, task.plan);

  std::vector<Tree> results(outputs.size(), Tree(1.0).repeated(task.shape));
  std::vector<Combine> combines;
  for (std::size_t k = 0; k < outputs.size(); ++k) {
    if (outputs[k].combine) {
      combines.push_back(outputs[k].combine.value_or(Combine::sum));
    } else if (task.destination != nullptr) {
      arguments.emplace_back(std::visit(
          [](auto* matrix) { return detail::writable_buffer(*matrix); }, task.destination->matrix));
    } else if (!compiled.is_one[k]) {
      const Buffer buffer(task.shape.size() * (outputs[k].ints ? sizeof(int) : sizeof(double)));
      arguments.emplace_back(buffer);
      results[k] = outputs[k].ints ? Tree(matrix_cl<int>(task.shape, buffer))
                                   : Tree(matrix_cl<double>(task.shape, buffer));
    }
  }
  compiled.kernel->launch(groups, arguments);

  combines.resize(compiled.totals, Combine::least);
  const std::vector<Tree> totals = detail::finished_totals(task, combines, tables, table);
  if (compiled.has_checks && totals.back().number() < inf) {
    reject_at(task, static_cast<Index>(totals.back().number()));
  }
  for (std::size_t k = 0, next = 0; k < outputs.size(); ++k) {
    if (outputs[k].combine) {
      results[k] = totals[next++];
    }
  }
  return results;
}

GEMEL_API std::vector<Tree> run(const Task& task) {
  if (task.shape.size() == 0) {
    return run_on_host(task);
  }
  bool resident =
      task.destination != nullptr &&
      std::visit([](const auto* x) { return !x->is_on_host(); }, task.destination->matrix);
  for (const Plan::Step& step : task.plan.steps) {
    if (const AnyMatrix* const matrix = step.node->matrix.get()) {
      resident = resident || std::visit([](const auto& x) { return !x.is_on_host(); }, *matrix);
    }
  }
  const detail::PlanKernel& compiled = detail::kernel_for(task);
  const double work = compiled.host_nanoseconds * static_cast<double>(task.shape.size());
  return runs_on_device(compiled.deferred, resident ? inf : work, 0.0) ? run_on_device(task)
                                                                       : run_on_host(task);
}

}  // namespace gemel::opencl
#endif
