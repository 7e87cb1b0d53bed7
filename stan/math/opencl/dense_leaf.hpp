// Trees as the operands and results of kernels that work on panels.
#pragma once

#include <stan/math/opencl/generator/plan.hpp>
#include <stan/math/opencl/panel.hpp>

namespace gemel::opencl {

// A tree whose values kernels can read in place. A transpose or a block is not copied.
struct DenseLeaf {
  explicit DenseLeaf(const Tree& x)
      : tree(x.node()->kind == Node::Kind::matrix && !x.node()->holds_ints()
                 ? x
                 : evaluated(x.as_ints(false))) {}

  DevicePanel panel() const {
    const Layout& at = tree.node()->layout;
    return {std::get<0>(*tree.node()->matrix).buffer(),
            tree.rows(),
            tree.cols(),
            {at.strides.row, at.strides.col},
            at.first};
  }

  // The increment is computed only if it is needed.
  void add_adjoint(const auto& increment) const {
    if (tree.is_active()) {
      pull_back(tree, Tree(matrix_cl<double>(tree, increment().buffer)));
    }
  }

  Tree tree;
};

// `values` fills its buffer. In the sweep, `step` receives their adjoint as a panel.
inline Tree dense_result(const Shape& shape, const DevicePanel& values, bool is_active, auto step) {
  const Tree result(matrix_cl<double>(shape, values.buffer));
  return is_active
             ? recorded(result, [step](const Tree& adjoint) { step(DenseLeaf(adjoint).panel()); })
             : result;
}

}  // namespace gemel::opencl
