// Builds trees. Nothing here launches a kernel, unless a tree has grown too large for one.
#ifndef GEMEL_OPENCL_GENERATOR_TREE_CPP
#define GEMEL_OPENCL_GENERATOR_TREE_CPP
#include <stan/math/opencl/generator/tree.hpp>

#include <stan/math/formulas/functions/power.hpp>
#include <stan/math/opencl/generator/plan.hpp>

#include <algorithm>
#include <stdexcept>

namespace gemel::opencl {
namespace detail {

inline NodePointer new_node(Node node) {
  node.weight = node.own_weight();
  for (const NodePointer& operand : node.operands) {
    node.weight += operand->weight;
  }
  const auto made = std::make_shared<Node>(std::move(node));
  if (made->weight > Node::most_weight) {
    Plan plan;  // the sum above counts a repeated part each time
    plan.add(made);
    made->weight = plan.weight;
  }
  return made;
}

template <class T>
NodePointer matrix_node(const matrix_cl<T>& values, const DeviceVar& variable = {}) {
  return new_node({.kind = Node::Kind::matrix,
                   .active = variable.vi_ != nullptr,
                   .layout = Layout::by_columns(values.rows(), values.cols()),
                   .matrix = std::make_shared<AnyMatrix>(values),
                   .matrix_variable = variable});
}

inline NodePointer rearranged_node(const NodePointer& node,
                                   const std::function<Layout(const Layout&)>& arrange,
                                   std::map<const Node*, NodePointer>& done) {
  NodePointer& result = done[node.get()];
  if (result == nullptr) {
    Node moved = *node;
    if (node->kind == Node::Kind::matrix || node->kind == Node::Kind::counting) {
      moved.layout = arrange(node->layout);
    }
    for (NodePointer& operand : moved.operands) {
      operand = rearranged_node(operand, arrange, done);
    }
    result = std::make_shared<Node>(std::move(moved));
  }
  return result;
}

inline Tree call_on_scalars(const char* function, const Operation& operation,
                            const std::vector<Tree>& arguments) {
  std::vector<double> x(arguments.size());
  std::ranges::transform(arguments, x.begin(), &Tree::number);
  std::vector<double> point(x.size() + 1);
  if (!operation.run(x.data(), point.data())) {
    operation.reject(function, -1, x.data());
  }
  std::optional<var> result;
  for (std::size_t k = 0; k < x.size(); ++k) {
    if (arguments[k].is_active() && contains(operation.wanted, k)) {
      const Input input = arguments[k].variable().times(point[k + 1]);
      result = result ? var::made_from(point[0], result->times(1), input)
                      : var::made_from(point[0], input);
    }
  }
  return result ? Tree(*result) : Tree(point[0]);
}

inline Shape joint_shape(const char* function, const std::vector<Tree>& arguments) {
  Index rows = 1;
  Index cols = 1;
  const auto join = [&](Index& size, Index other) {
    if (size != 1 && other != 1 && size != other) {
      refuse_sizes(function, "One argument", size, "another", other);
    }
    size = size == 1 ? other : size;
  };
  for (const Tree& argument : arguments) {
    join(rows, argument.rows());
    join(cols, argument.cols());
  }
  const auto whole = std::ranges::find_if(arguments, [&](const Tree& argument) {
    return !argument.is_scalar() && argument.rows() == rows && argument.cols() == cols;
  });
  return whole != arguments.end() ? whole->shape() : Shape::of_matrix(rows, cols);
}

template <class Test>
struct TestOfTwo {
  static auto value(auto a, auto b) { return select(Test{}(a, b), 1.0, 0.0); }
};

template <class Test>
Tree tested(const Tree& a, const Tree& b) {
  return call("comparison", operation_of<TestOfTwo<Test>, 2, 0>, {a, b}).as_ints();
}

struct BothTrue {
  auto operator()(auto a, auto b) const { return a != 0 && b != 0; }
};

struct EitherTrue {
  auto operator()(auto a, auto b) const { return a != 0 || b != 0; }
};

struct Where {
  template <Use>
  static auto joint(auto condition, auto yes, auto no) {
    return select(condition != 0, bundle(yes, 0.0, 1.0, 0.0), bundle(no, 0.0, 0.0, 1.0));
  }
};

// The arm that `where` passes over has an adjoint of 0, and may have a partial that is NaN.
struct Chained {
  static double value(double adjoint, double partial) {
    return adjoint == 0 ? 0 : adjoint * partial;
  }
  static Traced value(Traced adjoint, Traced partial) {
    const Graph::Id one = Traced(1.0).id;
    return adjoint.id == one   ? partial
           : partial.id == one ? adjoint
                               : Traced::of("$0 == 0.0 ? 0.0 : $0 * $1", {adjoint, partial});
  }
};

}  // namespace detail

GEMEL_API Tree::Tree(const Shape& shape, NodePointer node) : Shape(shape), node_(std::move(node)) {
  // Indices pass through doubles, and sizes in bytes must not overflow.
  if (static_cast<double>(rows()) * static_cast<double>(cols()) > 0x1p53) {
    throw std::length_error("OpenCL: an expression of " + std::to_string(rows()) + " x " +
                            std::to_string(cols()) + " has more than 2^53 elements");
  }
}

GEMEL_API Tree::Tree(double scalar)
    : Shape(1, 1),
      node_(detail::new_node({.kind = Node::Kind::scalar, .scalar = scalar})),
      scalar_(true) {}

GEMEL_API Tree::Tree(const var& scalar)
    : Shape(1, 1),
      node_(detail::new_node({.kind = Node::Kind::scalar,
                              .active = true,
                              .scalar = scalar.val(),
                              .scalar_variable = scalar})),
      scalar_(true) {}

GEMEL_API Tree::Tree(const matrix_cl<double>& values) : Tree(values, detail::matrix_node(values)) {}

GEMEL_API Tree::Tree(const matrix_cl<int>& values)
    : Shape(values), node_(detail::matrix_node(values)), ints_(true) {}

GEMEL_API Tree::Tree(const DeviceVar& variable)
    : Tree(variable, detail::matrix_node(variable.val(), variable)) {}

GEMEL_API Tree Tree::counting(const Shape& shape, Index first, Index down, Index across) {
  const Layout layout{shape.rows(), shape.cols(), {down, across}, first};
  return {shape, detail::new_node({.kind = Node::Kind::counting, .layout = layout})};
}

GEMEL_API bool Tree::is_active() const { return node_->active; }

GEMEL_API Tree Tree::as_ints(bool ints) const {
  Tree same = *this;
  same.ints_ = ints;
  return same;
}

GEMEL_API Tree Tree::values() const {
  if (!is_active()) {
    return *this;
  }
  if (node_->kind == Node::Kind::call) {
    return call("values", operation_of<Identity, 1, 0>, {*this});
  }
  Node data = *node_;
  data.active = false;
  data.scalar_variable = {};
  data.matrix_variable = {};
  Tree same = *this;
  same.node_ = std::make_shared<Node>(std::move(data));
  return same;
}

GEMEL_API Tree Tree::rearranged(const Shape& shape,
                                const std::function<Layout(const Layout&)>& arrange) const {
  std::map<const Node*, NodePointer> done;
  return Tree(shape, detail::rearranged_node(node_, arrange, done)).as_ints(ints_);
}

GEMEL_API Tree Tree::transposed() const {
  return rearranged(
      is_matrix() ? of_matrix(cols(), rows()) : Shape(cols(), rows(), !is_row_vector()),
      &Layout::transposed);
}

GEMEL_API Tree Tree::block(Index i, Index j, Index height, Index width) const {
  return rearranged(resized(height, width),
                    [&](const Layout& layout) { return layout.block(i, j, height, width); });
}

GEMEL_API Tree Tree::diagonal() const {
  return rearranged({std::min(rows(), cols()), 1}, &Layout::diagonal);
}

GEMEL_API Tree Tree::reversed() const { return rearranged(*this, &Layout::reversed); }

GEMEL_API Tree Tree::repeated(const Shape& shape) const {
  if (node_->kind == Node::Kind::scalar || (rows() == shape.rows() && cols() == shape.cols())) {
    return Tree(shape, node_).as_ints(ints_);
  }
  return rearranged(
      shape, [&](const Layout& layout) { return layout.repeated(shape.rows(), shape.cols()); });
}

GEMEL_API Tree Tree::reshaped(const Shape& shape) const {
  if (rows() == shape.rows() && cols() == shape.cols()) {
    return repeated(shape);
  }
  if (rows() == shape.cols() && cols() == shape.rows() && std::min(rows(), cols()) == 1) {
    return transposed().repeated(shape);
  }
  return evaluated(*this).rearranged(
      shape, [&](const Layout&) { return Layout::by_columns(shape.rows(), shape.cols()); });
}

GEMEL_API Tree call(const char* function, const Operation& operation, std::vector<Tree> arguments) {
  if (std::ranges::all_of(arguments, &Tree::is_scalar)) {
    return detail::call_on_scalars(function, operation, arguments);
  }
  const Shape shape = detail::joint_shape(function, arguments);
  const auto joined = [&] {
    Node node{.kind = Node::Kind::call, .operation = &operation, .function = function};
    for (std::size_t k = 0; k < arguments.size(); ++k) {
      node.active = node.active || (arguments[k].is_active() && contains(operation.wanted, k));
      node.operands.push_back(arguments[k].repeated(shape).node());
    }
    return detail::new_node(std::move(node));
  };
  NodePointer node = joined();
  if (node->weight > Node::most_weight) {
    for (Tree& argument : arguments) {
      argument = argument.node()->operands.empty() ? argument : evaluated(argument);
    }
    node = joined();
  }
  return {shape, std::move(node)};
}

GEMEL_API Tree gathered(const Tree& source, const Tree& indices) {
  Node node = *evaluated(source).node();
  node.kind = Node::Kind::gathered;
  node.function = "gather";
  node.layout = {};
  const bool fits = indices.node()->weight + node.own_weight() <= Node::most_weight;
  node.operands = {(fits ? indices.values() : evaluated(indices.values())).node()};
  return Tree(indices, detail::new_node(std::move(node))).as_ints(source.holds_ints());
}

GEMEL_API Tree operator+(const Tree& a, const Tree& b) { return call<Add>("add", a, b); }
GEMEL_API Tree operator-(const Tree& a, const Tree& b) { return call<Subtract>("subtract", a, b); }
GEMEL_API Tree operator*(const Tree& a, const Tree& b) { return call<Multiply>("multiply", a, b); }
GEMEL_API Tree operator/(const Tree& a, const Tree& b) { return call<Divide>("divide", a, b); }
GEMEL_API Tree operator-(const Tree& a) { return call<Negate>("minus", a); }

GEMEL_API Tree operator<(const Tree& a, const Tree& b) { return detail::tested<std::less<>>(a, b); }
GEMEL_API Tree operator<=(const Tree& a, const Tree& b) {
  return detail::tested<std::less_equal<>>(a, b);
}
GEMEL_API Tree operator>(const Tree& a, const Tree& b) { return b < a; }
GEMEL_API Tree operator>=(const Tree& a, const Tree& b) { return b <= a; }
GEMEL_API Tree operator==(const Tree& a, const Tree& b) {
  return detail::tested<std::equal_to<>>(a, b);
}
GEMEL_API Tree operator!=(const Tree& a, const Tree& b) {
  return detail::tested<std::not_equal_to<>>(a, b);
}
GEMEL_API Tree operator&&(const Tree& a, const Tree& b) {
  return detail::tested<detail::BothTrue>(a, b);
}
GEMEL_API Tree operator||(const Tree& a, const Tree& b) {
  return detail::tested<detail::EitherTrue>(a, b);
}
GEMEL_API Tree operator!(const Tree& a) { return a == 0.0; }

GEMEL_API Tree where(const Tree& condition, const Tree& yes, const Tree& no) {
  return call("select", operation_of<detail::Where, 3, 6>, {condition, yes, no})
      .as_ints(yes.holds_ints() && no.holds_ints());
}

namespace on_trees {
GEMEL_API Tree exp(const Tree& x) { return call<Exp>("exp", x); }
GEMEL_API Tree log(const Tree& x) { return call<Log>("log", x); }
GEMEL_API Tree log1p(const Tree& x) { return call<Log1p>("log1p", x); }
GEMEL_API Tree sqrt(const Tree& x) { return call<Sqrt>("sqrt", x); }
GEMEL_API Tree abs(const Tree& x) { return call<Abs>("abs", x); }
GEMEL_API Tree trunc(const Tree& x) { return call("trunc", operation_of<Trunc, 1, 0>, {x}); }
}  // namespace on_trees

GEMEL_API Tree chained(const Tree& adjoint, const Tree& partial) {
  if (partial.node()->kind == Node::Kind::scalar && partial.node()->scalar == 1) {
    return partial.is_scalar() ? adjoint : adjoint.repeated(partial);
  }
  return call("adjoint", operation_of<detail::Chained, 2, 0>, {adjoint, partial});
}

}  // namespace gemel::opencl
#endif
