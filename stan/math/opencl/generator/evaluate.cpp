// Runs trees, and records the steps that pass adjoints back to their leaves. The forward kernel
// stores the partials, so the sweep needs only a few kernels, which all trees share.
#ifndef GEMEL_OPENCL_GENERATOR_EVALUATE_CPP
#define GEMEL_OPENCL_GENERATOR_EVALUATE_CPP
#include <stan/math/opencl/generator/tree.hpp>

#include <stan/math/opencl/generator/plan.hpp>

#include <algorithm>

namespace gemel::opencl {
namespace detail {

inline bool covers(const Layout& layout, Index size) {
  return layout.is_dense() && layout.first == 0 && layout.size() == size;
}

inline bool is_stored(const Tree& tree) {
  const Node& node = *tree.node();
  return tree.is_scalar() ||
         (node.kind == Node::Kind::matrix && covers(node.layout, node.source().size()) &&
          node.holds_ints() == tree.holds_ints());
}

// `part` is data with no rules, since a failure would leave the matrix half written.
inline void write(const Destination& to, const Tree& part) {
  if (to.layout.size() > 0) {
    Plan plan;
    plan.outputs.push_back({.value = plan.add(part.node()), .ints = to.matrix.index() == 1});
    run({plan, {to.layout.rows, to.layout.cols}, Over::all, &to});
  }
}

// A leaf that fills this layout.
inline Tree filling(const Layout& layout, const Tree& part) {
  return (part.node()->operands.empty() ? part : evaluated(part))
      .repeated({layout.rows, layout.cols});
}

// The outputs that one tree adds to a plan: its value, and then its slopes.
struct TreeOutputs {
  std::size_t first;
  std::vector<NodePointer> leaves;

  TreeOutputs(Plan& plan, const Tree& tree, std::optional<Combine> combine, bool to_scalar)
      : first(plan.outputs.size()) {
    const int root = plan.add(tree.node());
    plan.outputs.push_back({root, combine, tree.holds_ints() && !combine});
    for (const auto& [leaf, slope] : plan.add_slopes(root)) {
      const bool summed = to_scalar && leaf->kind == Node::Kind::scalar;
      plan.outputs.push_back(
          {.value = slope, .combine = summed ? combine : std::nullopt, .is_slope = true});
      leaves.push_back(leaf);
    }
  }

  Tree result(const std::vector<Tree>& outputs) const {
    if (leaves.empty()) {
      return outputs[first];
    }
    const auto from = outputs.begin() + static_cast<Index>(first) + 1;
    const std::vector<Tree> slopes(from, from + static_cast<Index>(leaves.size()));
    return recorded(outputs[first], [leaves = leaves, slopes](const Tree& adjoint) {
      for (std::size_t k = 0; k < leaves.size(); ++k) {
        pull_back({slopes[k], leaves[k]}, chained(adjoint, slopes[k]));
      }
    });
  }
};

// The element that the CPU's min and max choose: the last NaN, or else the first of the best.
inline Tree best_elements(const Tree& x, Over over, Combine combine) {
  const Tree values = x.values();
  const Tree place = Tree::counting(x, 1, 1, x.rows());
  const Tree best = reduced(values, over, combine);
  const Tree key = where(values != values, -place, where(values == best, place, inf));
  return reduced(where(place == abs(reduced(key, over, Combine::least)), x, 0.0), over);
}

// The product of the elements above each one.
inline Tree products_above(const Tree& x) {
  const Layout below = Layout::by_columns(x.rows(), x.cols()).block(1, 0, x.rows() - 1, x.cols());
  return placed(Tree(1.0).repeated(x), below,
                scanned(x.block(0, 0, x.rows() - 1, x.cols()), Combine::product));
}

// Each partial is the product of the elements on either side, so zeros need no special case.
inline Tree products(const Tree& x, Over over) {
  if (over == Over::each_row) {
    return products(x.transposed(), Over::each_column).transposed();
  }
  const Tree lines = over == Over::all ? x.reshaped({x.size(), 1}) : x;
  return recorded(reduced(lines.values(), over, Combine::product), [lines](const Tree& adjoint) {
    const Tree values = lines.values();
    const Tree others = products_above(values) * products_above(values.reversed()).reversed();
    pull_back(lines, chained(adjoint, others));
  });
}

}  // namespace detail

GEMEL_API Tree recorded(const Tree& values, std::function<void(const Tree& adjoint)> step) {
  if (values.is_scalar()) {
    const var result = values.number();
    tape.on_reverse([result, step = std::move(step)] { step(result.adj()); });
    return Tree(result);
  }
  const DeviceVar result = values.reals();
  tape.on_reverse([result, step = std::move(step)] {
    if (const auto adjoint = result.take_adjoint()) {
      step(Tree(adjoint->reshaped(result)));
    }
  });
  return Tree(result);
}

GEMEL_API void pull_back(const Tree& stored, const Tree& adjoint) {
  const Node& leaf = *stored.node();
  if (!leaf.active || adjoint.size() == 0) {
    return;
  }
  if (leaf.kind == Node::Kind::scalar) {
    leaf.scalar_variable.adj() += (adjoint.is_scalar() ? adjoint : reduced(adjoint)).number();
    return;
  }
  const DeviceVar& variable = leaf.matrix_variable;
  Tree increment = adjoint.repeated(stored);
  Layout layout = leaf.layout;
  if (leaf.kind == Node::Kind::gathered) {
    increment = scattered(increment, {stored, leaf.operands[0]}, variable.size());
    layout = Layout::by_columns(variable.size(), 1);
  }
  // Summing over a broadcast first leaves no two work items with the same cell.
  if (layout.rows > 1 && layout.strides.row == 0) {
    increment = reduced(increment, Over::each_column);
    layout.rows = 1;
  }
  if (layout.cols > 1 && layout.strides.col == 0) {
    increment = reduced(increment, Over::each_row);
    layout.cols = 1;
  }
  std::optional<matrix_cl<double>>& total = variable.vi_->adj_;
  if (!total && detail::covers(layout, variable.size())) {
    total = increment.reals().reshaped(variable);
    return;
  }
  if (!total) {
    total = Tree(0.0).repeated(variable).reals();
  }
  detail::write({&*total, layout, true}, increment);
}

GEMEL_API std::vector<Tree> evaluated(std::vector<Tree> trees) {
  for (std::size_t first = 0; first < trees.size(); ++first) {
    const Shape shape = trees[first];
    Plan plan;
    std::vector<std::pair<std::size_t, detail::TreeOutputs>> members;
    for (std::size_t k = first; k < trees.size() && !detail::is_stored(trees[first]); ++k) {
      if (detail::is_stored(trees[k]) || trees[k].rows() != shape.rows() ||
          trees[k].cols() != shape.cols()) {
        continue;
      }
      Plan larger = plan;
      const detail::TreeOutputs outputs(larger, trees[k], std::nullopt, false);
      if (members.empty() ||
          larger.weight + 3 * static_cast<int>(larger.outputs.size()) <= Node::most_weight) {
        plan = std::move(larger);
        members.emplace_back(k, outputs);
      }
    }
    if (!members.empty()) {
      std::vector<Tree> outputs = run({plan, shape});
      for (const auto& [k, own] : members) {
        outputs[own.first] = outputs[own.first].repeated(trees[k]);
        trees[k] = own.result(outputs);
      }
    }
  }
  return trees;
}

GEMEL_API Tree evaluated(const Tree& tree) {
  return detail::is_stored(tree) ? tree : evaluated(std::vector{tree}).front();
}

GEMEL_API double Tree::number() const {
  return node_->kind == Node::Kind::scalar ? node_->scalar : reduced(values()).number();
}

GEMEL_API var Tree::variable() const {
  if (!is_scalar()) {
    return reduced(*this).variable();
  }
  return is_active() ? node_->scalar_variable : var(number());
}

GEMEL_API matrix_cl<double> Tree::reals() const {
  const Tree stored = evaluated(values().repeated(*this).as_ints(false));
  return std::get<0>(*stored.node()->matrix).reshaped(*this);
}

GEMEL_API matrix_cl<int> Tree::ints() const {
  const Tree stored = evaluated(values().repeated(*this).as_ints());
  return std::get<1>(*stored.node()->matrix).reshaped(*this);
}

GEMEL_API DeviceVar Tree::variables() const {
  if (!is_active()) {
    return reals();
  }
  const Tree stored = evaluated(repeated(*this));
  const DeviceVar& same = stored.node()->matrix_variable;
  if (same.rows() == rows() && same.cols() == cols() && same.is_matrix() == is_matrix() &&
      same.is_row_vector() == is_row_vector()) {
    return same;
  }
  return recorded(stored, [stored](const Tree& adjoint) { pull_back(stored, adjoint); })
      .node()
      ->matrix_variable;
}

GEMEL_API Tree reduced(const Tree& x, Over over, Combine combine) {
  if (combine != Combine::sum && x.is_active()) {
    if (x.size() == 0) {
      return reduced(x.values(), over, combine);
    }
    return combine == Combine::product ? detail::products(evaluated(x), over)
                                       : detail::best_elements(evaluated(x), over, combine);
  }
  Plan plan;
  const detail::TreeOutputs outputs(plan, x, combine, over == Over::all);
  return outputs.result(run({plan, x, over}));
}

GEMEL_API bool any_of(const Tree& x) {
  return reduced(x.holds_ints() ? x : x != 0.0).number() != 0;
}

GEMEL_API void overwrite(matrix_cl<double>& matrix, const Layout& layout, const Tree& part) {
  detail::write({&matrix, layout, false}, detail::filling(layout, part.values()));
}

GEMEL_API void overwrite(matrix_cl<int>& matrix, const Layout& layout, const Tree& part) {
  detail::write({&matrix, layout, false}, detail::filling(layout, part.values()));
}

GEMEL_API Tree placed(Tree base, const Layout& layout, const Tree& part) {
  const Shape shape = base;
  const Tree inside = detail::filling(layout, part);
  const bool ints = base.holds_ints() && part.holds_ints();
  base = evaluated(base.as_ints(ints));
  AnyMatrix matrix = *base.node()->matrix;
  if (!base.is_active()) {
    base = 0.0;
  }
  std::visit([&](auto& x) { overwrite(x, layout, inside); }, matrix);
  const Tree values = std::visit([&](const auto& x) { return Tree(x.reshaped(shape)); }, matrix);
  if (!base.is_active() && !inside.is_active()) {
    return values;
  }
  return recorded(values, [base, inside, layout](const Tree& adjoint) {
    Node covered = *adjoint.node();
    covered.layout = layout;
    pull_back(inside, {inside, std::make_shared<Node>(std::move(covered))});
    if (base.is_active()) {
      pull_back(base, placed(adjoint, layout, 0.0));
    }
  });
}

}  // namespace gemel::opencl
#endif
