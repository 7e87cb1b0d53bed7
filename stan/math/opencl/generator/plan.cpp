// Makes a plan.
#ifndef GEMEL_OPENCL_GENERATOR_PLAN_CPP
#define GEMEL_OPENCL_GENERATOR_PLAN_CPP
#include <stan/math/opencl/generator/plan.hpp>

#include <bit>
#include <cmath>

namespace gemel::opencl {

GEMEL_API int Plan::add_step(const NodePointer& node, std::vector<int> operands) {
  const auto word = [](const void* pointer) { return reinterpret_cast<std::size_t>(pointer); };
  const void* const storage =
      node->matrix ? std::visit([](const auto& x) { return x.identity(); }, *node->matrix)
                   : nullptr;
  std::vector<std::size_t> key{static_cast<std::size_t>(node->kind),
                               word(node->operation),
                               word(storage),
                               word(node->matrix_variable.vi_),
                               node->scalar_variable.slot(),
                               std::bit_cast<std::size_t>(node->scalar)};
  for (const Index x : {node->layout.first, node->layout.strides.row, node->layout.strides.col}) {
    key.push_back(x);
  }
  key.insert(key.end(), operands.begin(), operands.end());
  const auto [entry, is_new] = known_.try_emplace(std::move(key), registers);
  if (is_new) {
    registers += 1 + static_cast<int>(node->operation != nullptr ? operands.size() : 0);
    weight += node->own_weight();
    steps.push_back({node, std::move(operands), entry->second});
  }
  return entry->second;
}

GEMEL_API int Plan::add(const NodePointer& node) {
  if (const auto found = seen_.find(node.get()); found != seen_.end()) {
    return found->second;
  }
  std::vector<int> operands;
  for (const NodePointer& operand : node->operands) {
    operands.push_back(add(operand));
  }
  return seen_[node.get()] = add_step(node, std::move(operands));
}

// Reverse mode over the steps of one element.
GEMEL_API std::vector<Plan::Slope> Plan::add_slopes(int root) {
  static const Tree any = Tree::counting({}, 0, 0, 0);
  static const NodePointer plus = (any + any).node();
  static const NodePointer times = chained(any, any).node();
  std::map<int, int> adjoints{{root, one}};
  std::vector<Slope> slopes;
  for (std::size_t s = steps.size(); s-- > 0;) {
    const auto [node, operands, first] = Step(steps[s]);
    if (!node->active || !adjoints.contains(first)) {
      continue;
    }
    const int adjoint = adjoints[first];
    if (node->operation == nullptr) {
      slopes.push_back({node, adjoint});
      continue;
    }
    for (std::size_t k = 0; k < operands.size(); ++k) {
      if (node->operands[k]->active && contains(node->operation->wanted, k)) {
        const int partial = first + 1 + static_cast<int>(k);
        const int share = adjoint == one ? partial : add_step(times, {adjoint, partial});
        if (const auto [total, is_new] = adjoints.try_emplace(operands[k], share); !is_new) {
          total->second = add_step(plus, {total->second, share});
        }
      }
    }
  }
  return slopes;
}

}  // namespace gemel::opencl
#endif
