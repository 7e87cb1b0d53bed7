// Expressions of device matrices: typed handles on trees. doc/generator.md describes them.
#pragma once

#include <stan/math/opencl/drivers.hpp>
#include <stan/math/opencl/generator/tree_of.hpp>

#include <array>
#include <tuple>
#include <type_traits>

namespace gemel::opencl {

// A matrix of doubles, ints or vars that has not been computed yet.
template <class S>
class Expression : public Shape {
 public:
  using Scalar = S;
  using Drivers = opencl::Drivers;
  using Result = std::conditional_t<Var<S>, DeviceVar, matrix_cl<S>>;

  explicit Expression(const Tree& tree) : Shape(tree), tree_(tree.as_ints(Integer<S>)) {}
  Expression(const Result& x) : Expression(Tree(x)) {}  // NOLINT(google-explicit-constructor)
  Expression(const Expression&) = default;
  // Assigning to a temporary would do nothing.
  Expression& operator=(const Expression&) & = default;
  ~Expression() = default;

  const Tree& tree() const { return tree_; }

  Result eval() const {
    if constexpr (Var<S>) {
      return tree_.variables();
    } else if constexpr (Integer<S>) {
      return tree_.ints();
    } else {
      return tree_.reals();
    }
  }
  operator Result() const { return eval(); }  // NOLINT(google-explicit-constructor)

 protected:
  Tree tree_;
};

// The scalar of a result that only moves or chooses elements.
template <class... T>
using MovedScalar = std::conditional_t<(Integer<ScalarOf<T>> && ...), int, ResultScalar<T...>>;

template <class S>
S scalar_of(const Tree& tree) {
  if constexpr (Var<S>) {
    return tree.variable();
  } else {
    return static_cast<S>(tree.number());
  }
}

template <class T>
concept DeviceMatrix = Flat<T> && Container<T> && OnDevice<T>;

// Scalars and containers, of which at least one is on the device.
template <class... T>
concept DeviceOperands = (Flat<T> && ...) && (OnDevice<T> || ...);

// Starts an expression, so that the functions applied to x share a kernel.
template <Container T>
Expression<MovedScalar<T>> lazy(const T& x) {
  return Expression<MovedScalar<T>>(tree_of(x));
}

// Computes several expressions, those of one size in one kernel.
template <DeviceMatrix... T>
auto evaluate(const T&... x) {
  const std::vector<Tree> trees = evaluated({tree_of(x)...});
  return with_indices<sizeof...(T)>(
      [&](auto... i) { return std::tuple{Expression<ScalarOf<T>>(trees[i]).eval()...}; });
}

// An argument of an elementwise call, in the shape that the call has.
inline Tree fitted(const Tree& tree, const std::array<Index, 2>& shape) {
  return tree.is_scalar() ? tree : tree.reshaped(tree.resized(shape[0], shape[1]));
}

template <class E, class... Args>
Expression<ResultScalar<Args...>> lazy_map(const char* function, const Args&... args) {
  constexpr Use use = use_for<false, Args...>;
  constexpr ArgSet vectors = vectors_in<Args...>;
  const auto shape = common_shape<E>(function, args...);
  scalar_totals<E, use, vectors>(function, 0, scalar_or_nan(args)...);
  return Expression<ResultScalar<Args...>>(
      call(function, ErasedElement<E, use, vectors>::operation, {fitted(tree_of(args), shape)...}));
}

template <class E, bool propto, class... Args>
ResultScalar<Args...> lazy_sum(const char* function, const Args&... args) {
  constexpr Use use = use_for<propto, Args...>;
  constexpr ArgSet vectors = vectors_in<Args...>;
  const Index count = common_size<E>(function, args...);
  const auto totals = scalar_totals<E, use, vectors>(function, count, scalar_or_nan(args)...);
  const auto shape = shape_of(shape_giver(args...));
  const Tree terms =
      call(function, ErasedElement<E, use, vectors>::operation, {fitted(tree_of(args), shape)...});
  return total_result(totals, args...) + scalar_of<ResultScalar<Args...>>(reduced(terms));
}

// f on the trees of arguments whose shapes must match.
template <class S, class... Args>
Expression<S> on_matching(const char* function, auto f, const Args&... args) {
  const auto shape = common_shape<FunctionElement<Identity, sizeof...(Args)>>(function, args...);
  return Expression<S>(f(fitted(tree_of(args), shape)...));
}

}  // namespace gemel::opencl
