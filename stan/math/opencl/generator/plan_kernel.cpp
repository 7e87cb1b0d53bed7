// Prints a plan as a kernel, and launches it.
#ifndef GEMEL_OPENCL_GENERATOR_PLAN_KERNEL_CPP
#define GEMEL_OPENCL_GENERATOR_PLAN_KERNEL_CPP
#include <stan/math/opencl/generator/plan.hpp>

#include <stan/math/opencl/generator/plan_sources.hpp>
#include <stan/math/opencl/product_kernel.hpp>
#include <stan/math/opencl/transfer.hpp>

#include <algorithm>
#include <memory>
#include <mutex>
#include <string>

namespace gemel::opencl {
namespace detail {

// The text with each $NAME replaced.
inline std::string filled_in(
    std::string text, std::initializer_list<std::pair<std::string_view, std::string>> holes) {
  for (const auto& [name, filling] : holes) {
    for (auto at = text.find(name); at != std::string::npos;
         at = text.find(name, at + filling.size())) {
      text.replace(at, name.size(), filling);
    }
  }
  return text;
}

// Records the steps in a graph, with a kernel parameter for each leaf.
struct PlanTrace {
  std::vector<Graph::Id> registers;
  TracedMask valid = true;
  std::string parameters;

  explicit PlanTrace(const Plan& plan) : registers(plan.registers, Traced(1.0).id) {
    for (const Plan::Step& step : plan.steps) {
      std::vector<Graph::Id> operands;
      for (const int operand : step.operands) {
        operands.push_back(registers[operand]);
      }
      if (const Operation* const operation = step.node->operation) {
        require(operation->trace(operands.data(), &registers[step.first]));
      } else {
        registers[step.first] = leaf(*step.node, operands);
      }
    }
  }

  bool has_checks() const { return valid.id != TracedMask(true).id; }

 private:
  void require(Graph::Id mask) {
    if (mask != TracedMask(true).id) {
      valid = has_checks() ? valid && TracedMask(Handle{mask}) : TracedMask(Handle{mask});
    }
  }

  Graph::Id leaf(const Node& node, std::vector<Graph::Id> operands) {
    const std::string name = "a" + std::to_string(leaves_++);
    const auto named = [&](const char* text) {
      return filled_in(text, {{"$A", name}, {"$TYPE", node.holds_ints() ? "int" : "double"}});
    };
    Graph& graph = Recording::graph();
    if (node.kind == Node::Kind::scalar) {
      parameters += named(",\n    double $A");
      return graph.atom(name);
    }
    if (node.kind == Node::Kind::counting) {
      parameters += named(",\n    LAYOUT($A)");
      return graph.operation(Graph::Type::real, named("(double)AT($A)"), {});
    }
    if (node.kind == Node::Kind::matrix) {
      parameters += named(",\n    __global const $TYPE* restrict $A, LAYOUT($A)");
      return graph.operation(Graph::Type::real, named("$A[AT($A)]"), {});
    }
    parameters += named(",\n    __global const $TYPE* restrict $A, long $A_size");
    operands.push_back(
        graph.operation(Graph::Type::mask, named("$0 >= 1 && $0 <= $A_size"), operands));
    require(operands.back());
    return graph.operation(Graph::Type::real, named("$A[$1 ? (long)$0 - 1 : 0]"), operands);
  }

  int leaves_ = 0;
};

struct PlanKernel {
  std::unique_ptr<Kernel> kernel;
  std::vector<bool> is_one;  // a stored partial that is always 1 needs no buffer
  std::size_t totals = 0;    // if there are checks, the last is the first element that fails
  bool has_checks;
  bool deferred;
  double host_nanoseconds;

  explicit PlanKernel(const Task& task) {
    const Recording recording;
    PlanTrace trace(task.plan);
    std::vector<Graph::Id> ids;
    for (const Plan::Output& output : task.plan.outputs) {
      ids.push_back(trace.registers[output.value]);
      is_one.push_back(output.is_slope && !output.combine && ids.back() == Traced(1.0).id);
    }
    ids.push_back(trace.valid.id);
    const Graph::Printed printed = Recording::graph().print(ids);
    has_checks = trace.has_checks();
    deferred = is_deferred("expression") || std::ranges::any_of(printed.pairs, is_deferred);
    host_nanoseconds = 5.0 * static_cast<double>(task.plan.steps.size()) + 100.0 * printed.loops;

    std::string start;
    std::string finish;
    std::string body = filled_in("\n" + printed.statements, {{"\n ", "\n   "}}).substr(1);
    const auto add_total = [&](Combine combine, const std::string& value) {
      constexpr std::array names{"SUM", "PRODUCT", "LEAST", "GREATEST"};
      constexpr std::array starts{"0.0", "1.0", "INFINITY", "-INFINITY"};
      const auto how = static_cast<std::size_t>(combine);
      const auto named = [&, k = std::to_string(totals++)](const char* text) {
        return filled_in(text,
                         {{"$K", k}, {"$HOW", names[how]}, {"$START", starts[how]}, {"$V", value}});
      };
      start += named("  double total$K = $START;\n");
      body += named("    total$K = $HOW(total$K, $V);\n");
      finish += named("  FINISH($K, total$K, $HOW);\n");
    };
    for (std::size_t k = 0; k < is_one.size(); ++k) {
      const Plan::Output& output = task.plan.outputs[k];
      if (output.combine) {
        add_total(*output.combine, printed.names[k]);
      } else if (!is_one[k]) {
        const std::string name = "out" + std::to_string(k);
        const bool adds = task.destination != nullptr && task.destination->adds;
        trace.parameters.append(output.ints ? ",\n    __global int* " : ",\n    __global double* ")
            .append(name);
        body += filled_in("    $OUT[AT(out)] $IS $V;\n",
                          {{"$OUT", name}, {"$IS", adds ? "+=" : "="}, {"$V", printed.names[k]}});
      }
    }
    if (has_checks) {
      body += "    const double failure = " + printed.names.back() + " ? INFINITY : (double)n;\n";
      add_total(Combine::least, "failure");
    }
    const char* const frame = task.over == Over::all ? plan_elements_source : plan_lines_source;
    kernel = std::make_unique<Kernel>(
        "expression",
        filled_in(std::string(plan_common_source) + frame, {{"$PARAMETERS", trace.parameters},
                                                            {"$START", start},
                                                            {"$BODY", body},
                                                            {"$FINISH", finish}}));
  }
};

// Plans that differ only in their sizes and values share a kernel.
inline const PlanKernel& kernel_for(const Task& task) {
  std::vector<std::size_t> key{task.over == Over::all, task.plan.steps.size(),
                               task.destination != nullptr && task.destination->adds};
  for (const Plan::Step& step : task.plan.steps) {
    key.insert(key.end(), {static_cast<std::size_t>(step.node->kind), step.node->holds_ints(),
                           reinterpret_cast<std::size_t>(step.node->operation)});
    key.insert(key.end(), step.operands.begin(), step.operands.end());
  }
  for (const Plan::Output& output : task.plan.outputs) {
    key.insert(key.end(), {static_cast<std::size_t>(output.value), output.ints,
                           output.combine ? 1 + static_cast<std::size_t>(*output.combine) : 0});
  }
  static std::mutex mutex;
  static std::map<std::vector<std::size_t>, PlanKernel> kernels;
  const std::lock_guard lock(mutex);
  return kernels.try_emplace(std::move(key), task).first->second;
}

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
