// Each way in which a user's C++ gives a function's derivatives. All four compute a |x|^2.
#include <stan/math/prim/fun/dot_self.hpp>
#include <stan/math/rev/core.hpp>

template <class A, class X>
stan::return_type_t<A, X> plain(const A& a, const X& x, std::ostream*) {
  return a * stan::math::dot_self(x);
}

template <class A, class X>
stan::return_type_t<A, X> with_callback(const A& a, const X& x, std::ostream*) {
  if constexpr (stan::is_constant_all<A, X>::value) {
    return plain(a, x, nullptr);
  } else {
    stan::arena_t<X> kept = x;
    const double squares = kept.val().squaredNorm();
    return stan::math::make_callback_var(a.val() * squares, [=](auto& result) mutable {
      a.adj() += result.adj() * squares;
      kept.adj() += result.adj() * a.val() * kept.val_op();
      kept.adj().array() += result.adj() * a.val() * kept.val().array();
    });
  }
}

template <class A, class X>
stan::return_type_t<A, X> with_gradients(const A& a, const X& x, std::ostream*) {
  if constexpr (stan::is_constant_all<A, X>::value) {
    return plain(a, x, nullptr);
  } else {
    std::vector<stan::math::var> operands{a};
    std::vector<double> gradients{x.val().squaredNorm()};
    for (int i = 0; i < x.size(); ++i) {
      operands.push_back(x(i));
      gradients.push_back(2 * a.val() * x(i).val());
    }
    return stan::math::precomputed_gradients(a.val() * gradients[0], operands, gradients);
  }
}

template <class A, class X>
stan::return_type_t<A, X> with_partials(const A& a, const X& x, std::ostream*) {
  using namespace stan::math;
  auto edges = make_partials_propagator(a, x);
  const stan::scalar_seq_view<A> as(a);
  const stan::scalar_seq_view<X> xs(x);
  stan::partials_return_t<A, X> total = 0.0;
  for (std::size_t n = 0; n < max_size(a, x) && include_summand<false, A, X>::value; ++n) {
    total += as.val(n) * xs.val(n) * xs.val(n);
    edges.edge1_.partials_[n] += xs.val(n) * xs.val(n);
    partials<1>(edges)[n] += 2 * as.val(n) * xs.val(n);
  }
  return edges.build(total);
}
