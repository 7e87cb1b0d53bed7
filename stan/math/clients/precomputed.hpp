// For users' C++ that computes its own partial derivatives.
#pragma once

#include <stan/math/cpu/elementwise.hpp>
#include <stan/math/names/checks.hpp>
#include <stan/math/names/values.hpp>

#include <algorithm>
#include <tuple>

namespace gemel::detail {

template <class S>
struct PartialOf {
  using type = double;
};
template <class T>
struct PartialOf<Dual<T>> {
  using type = T;
};

// A scalar operand's one partial, whatever the index.
template <class P>
struct ScalarPartial {
  P partial = 0.0;

  P& operator[](Index) { return partial; }
  const P* data() const { return &partial; }
  template <class X>
  ScalarPartial& operator=(const X& x) {
    if constexpr (Real<X>) {
      partial = x;
    } else {
      partial = x.sum();
    }
    return *this;
  }
};

// Stands for an operand that was not given.
template <class T, class P>
struct OperandEdge {
  void pass_to(auto&) const {}
};

template <class T>
auto listed_operand(const T& x) {
  if constexpr (VarMatrix<T>) {
    return listed(stan::math::from_var_value(x));
  } else {
    return listed(x);
  }
}

template <Flat T, class P>
struct OperandEdge<T, P> {
  using Listed = decltype(listed_operand(std::declval<T>()));

  Listed operand;
  std::conditional_t<
      Real<T>, ScalarPartial<P>,
      Eigen::Matrix<P, RowVector<T> ? 1 : Dynamic, Matrix<T> || RowVector<T> ? Dynamic : 1>>
      partials_;

  explicit OperandEdge(const T& x) : operand(listed_operand(x)) {
    if constexpr (Array<T>) {
      partials_.setZero(size_of(x));
    } else if constexpr (!Real<T>) {
      partials_.setZero(x.rows(), x.cols());
    }
  }

  void pass_to(auto& result) const {
    const auto pass = [&](const auto& x, const P& partial) {
      if constexpr (Var<decltype(x)>) {
        *tape.new_edges(1) = {partial, x.slot(), result.slot()};
      } else if constexpr (Forward<decltype(x)>) {
        result.d_ += partial * x.d_;
      }
    };
    if constexpr (Real<T>) {
      pass(operand, *partials_.data());
    } else {
      stan::math::check_size_match("build", "Operand", operand.size(), "partials",
                                   partials_.size());
      for (Index i = 0; i < partials_.size(); ++i) {
        pass(operand[i], partials_.data()[i]);
      }
    }
  }
};

}  // namespace gemel::detail

namespace stan {

// The type of a value or a partial: the result's scalar, less one level of autodiff.
template <class... T>
using partials_return_t = typename gemel::detail::PartialOf<gemel::ResultScalar<T...>>::type;

template <class... T>
struct is_constant_all : std::bool_constant<!(gemel::Active<T> || ...)> {};

// Indexes a container, or repeats a scalar.
template <class T>
class scalar_seq_view {
 public:
  explicit scalar_seq_view(const gemel::Bare<T>& x) : x_(gemel::detail::listed_operand(x)) {}

  auto operator[](std::size_t i) const {
    if constexpr (gemel::Real<T>) {
      return x_;
    } else {
      return x_[i];
    }
  }
  auto val(std::size_t i) const { return math::value_of((*this)[i]); }
  std::size_t size() const { return std::max<gemel::Index>(gemel::size_of(x_), gemel::Real<T>); }

 private:
  decltype(gemel::detail::listed_operand(std::declval<gemel::Bare<T>>())) x_;
};

}  // namespace stan

namespace stan::math {

template <bool propto, class... T>
struct include_summand : std::bool_constant<!propto || (gemel::Active<T> || ...)> {};

std::size_t max_size(const gemel::Flat auto&... x) {
  return std::max({(gemel::Real<decltype(x)> ? gemel::Index{1} : gemel::size_of(x))...});
}

// Add each operand's partials to its edge's `partials_`, then call build with the value.
template <class... T>
class operands_and_partials {
  static_assert(sizeof...(T) <= 5, "operands_and_partials takes up to five operands");
  template <std::size_t i>
  using Edge = gemel::detail::OperandEdge<
      std::tuple_element_t<i, std::tuple<gemel::Bare<T>..., void*, void*, void*, void*, void*>>,
      partials_return_t<T...>>;

  template <std::size_t i>
  static Edge<i> edge_for(const T&... operand) {
    if constexpr (i < sizeof...(T)) {
      return Edge<i>(std::get<i>(std::tie(operand...)));
    } else {
      return {};
    }
  }

 public:
  explicit operands_and_partials(const T&... operand)
      : edge1_(edge_for<0>(operand...)),
        edge2_(edge_for<1>(operand...)),
        edge3_(edge_for<2>(operand...)),
        edge4_(edge_for<3>(operand...)),
        edge5_(edge_for<4>(operand...)) {}

  auto edges() { return std::tie(edge1_, edge2_, edge3_, edge4_, edge5_); }

  auto build(const partials_return_t<T...>& value) {
    gemel::ResultScalar<T...> result(value);
    std::apply([&](const auto&... edge) { (edge.pass_to(result), ...); }, edges());
    return result;
  }

  Edge<0> edge1_;
  Edge<1> edge2_;
  Edge<2> edge3_;
  Edge<3> edge4_;
  Edge<4> edge5_;
};

template <gemel::Flat... T>
auto make_partials_propagator(const T&... operand) {
  return operands_and_partials<T...>(operand...);
}

template <std::size_t i, class... T>
auto& partials(operands_and_partials<T...>& all) {
  return std::get<i>(all.edges()).partials_;
}

template <class Operands = std::vector<var>, class Gradients = std::vector<double>>
var precomputed_gradients(double value, const Operands& operands, const Gradients& gradients) {
  check_size_match("precomputed_gradients", "Operands", operands.size(), "gradients",
                   gradients.size());
  const var result = value;
  gemel::link(gemel::span_of(operands).slots, {gemel::lasting_span(gradients).data},
              gemel::Slots::only(result.slot()), gemel::size_of(operands));
  return result;
}

// A var here is a value and an index, with no object behind it to derive from.
class [[gnu::unavailable(
    "Gemel has no vari. Use make_callback_var or precomputed_gradients: see "
    "doc/user-code.md")]] vari;

}  // namespace stan::math
