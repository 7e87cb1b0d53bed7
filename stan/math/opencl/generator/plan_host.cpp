// Follows a plan on the host.
#ifndef GEMEL_OPENCL_GENERATOR_PLAN_HOST_CPP
#define GEMEL_OPENCL_GENERATOR_PLAN_HOST_CPP
#include <stan/math/opencl/generator/plan.hpp>

#include <bit>
#include <cmath>

namespace gemel::opencl {
namespace detail {

// Runs the steps for one element. read(step, position) gives an element of that step's matrix.
class PlanWalker {
 public:
  explicit PlanWalker(const Task& task) : registers(task.plan.registers, 1.0), task_(task) {}

  void visit(Index i, Index j, auto read) {
    for (std::size_t s = 0; s < task_.plan.steps.size(); ++s) {
      const Plan::Step& step = task_.plan.steps[s];
      const Node& node = *step.node;
      double& value = registers[step.first];
      if (node.kind == Node::Kind::scalar) {
        value = node.scalar;
      } else if (node.kind == Node::Kind::counting) {
        value = static_cast<double>(node.layout.at(i, j));
      } else if (node.kind == Node::Kind::matrix) {
        value = read(s, node.layout.at(i, j));
      } else if (node.kind == Node::Kind::gathered) {
        const auto index = static_cast<Index>(registers[step.operands[0]]);
        if (index < 1 || index > node.source().size()) {
          refuse_index(node.function, "element", node.source().size(), index);
        }
        value = read(s, index - 1);
      } else {
        arguments_.clear();
        for (const int operand : step.operands) {
          arguments_.push_back(registers[operand]);
        }
        if (!node.operation->run(arguments_.data(), &value)) {
          node.operation->reject(node.function, i + j * task_.shape.rows(), arguments_.data());
        }
      }
    }
  }

  std::vector<double> registers;

 private:
  const Task& task_;
  std::vector<double> arguments_;
};

template <class T>
void write_on_host(matrix_cl<T>& matrix, const Destination& to, const double* values) {
  const Span<T> old = matrix.host_span();
  const bool in_place = matrix.is_writable(false);
  std::vector<T> copy(old.data, old.data + (in_place ? 0 : old.size()));
  T* const cells = in_place ? const_cast<T*>(old.data) : copy.data();
  for (Index j = 0; j < to.layout.cols; ++j) {
    for (Index i = 0; i < to.layout.rows; ++i) {
      T& cell = cells[to.layout.at(i, j)];
      cell = static_cast<T>(to.adds ? cell + *values++ : *values++);
    }
  }
  if (!in_place) {
    matrix = matrix_cl<T>(matrix, copy.data());
  }
}

}  // namespace detail

GEMEL_API double identity_of(Combine combine) {
  constexpr std::array identities{0.0, 1.0, inf, -inf};
  return identities[static_cast<std::size_t>(combine)];
}

GEMEL_API double combined(Combine combine, double a, double b) {
  if (combine == Combine::sum || combine == Combine::product) {
    return combine == Combine::sum ? a + b : a * b;
  }
  return (combine == Combine::least ? b < a : b > a) || std::isnan(b) ? b : a;
}

GEMEL_API std::vector<Tree> run_on_host(const Task& task) {
  const Scratch scratch;
  const Plan& plan = task.plan;
  const Index count = task.shape.size();
  std::vector<const double*> reals(plan.steps.size());
  std::vector<const int*> ints(plan.steps.size());
  for (std::size_t s = 0; s < plan.steps.size() && count > 0; ++s) {
    const Node& node = *plan.steps[s].node;
    if (node.holds_ints()) {
      ints[s] = std::get<1>(*node.matrix).host_span().data;
    } else if (node.matrix) {
      reals[s] = std::get<0>(*node.matrix).host_span().data;
    }
  }
  std::vector<std::vector<double>> found;
  for (const Plan::Output& output : plan.outputs) {
    found.emplace_back(output.combine ? task.reduced_shape().size() : count,
                       identity_of(output.combine.value_or(Combine::sum)));
  }

  detail::PlanWalker walker(task);
  for (Index n = 0; n < count; ++n) {
    const Index i = n % task.shape.rows();
    const Index j = n / task.shape.rows();
    walker.visit(i, j, [&](std::size_t s, Index at) {
      return ints[s] != nullptr ? ints[s][at] : reals[s][at];
    });
    const Index line = task.over == Over::each_row ? i : task.over == Over::each_column ? j : 0;
    for (std::size_t k = 0; k < found.size(); ++k) {
      const Plan::Output& output = plan.outputs[k];
      const double value = walker.registers[output.value];
      double& cell = found[k][output.combine ? line : n];
      cell = output.combine ? combined(*output.combine, cell, value) : value;
    }
  }

  std::vector<Tree> results;
  for (std::size_t k = 0; k < found.size(); ++k) {
    const Plan::Output& output = plan.outputs[k];
    const Shape shape = output.combine ? task.reduced_shape() : task.shape;
    const double* const values = found[k].data();
    if (task.destination != nullptr) {
      std::visit([&](auto* matrix) { detail::write_on_host(*matrix, *task.destination, values); },
                 task.destination->matrix);
    } else if (output.combine && task.over == Over::all) {
      results.emplace_back(*values);
    } else if (output.ints) {
      results.emplace_back(matrix_cl<int>(shape, values));
    } else {
      results.emplace_back(matrix_cl<double>(shape, values));
    }
  }
  return results;
}

GEMEL_API void reject_at(const Task& task, Index index) {
  const Index rows = task.shape.rows();
  detail::PlanWalker(task).visit(index % rows, index / rows, [&](std::size_t s, Index at) {
    const auto read = []<class T>(const matrix_cl<T>& matrix, Index position) {
      T value{};
      matrix.buffer().read(&value, sizeof value, position * sizeof value);
      return static_cast<double>(value);
    };
    return std::visit([&](const auto& matrix) { return read(matrix, at); },
                      *task.plan.steps[s].node->matrix);
  });
  // The two sides can round an argument to opposite sides of its bound.
  reject_argument("expression", subscripted("Result", {index}).c_str(),
                  "has an argument that is invalid as the device rounds it!");
}

}  // namespace gemel::opencl
#endif
