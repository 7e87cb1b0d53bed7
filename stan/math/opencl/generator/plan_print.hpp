// Prints a plan as a kernel.
#pragma once

#include <stan/math/opencl/generator/plan.hpp>

#include <stan/math/opencl/generator/plan_sources.hpp>
#include <stan/math/opencl/product_kernel.hpp>
#include <stan/math/opencl/transfer.hpp>

#include <algorithm>
#include <memory>
#include <mutex>
#include <string>

namespace gemel::opencl::detail {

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

}  // namespace gemel::opencl::detail
