// The decompositions that have complex factors, with their derivatives.
//
// Each has `values(a, whole)` for data, and `changes(factors, e, whole)`: how the factors move, to
// first order, when a moves by e. Only the first factor is wanted unless `whole`.
//
// The phase of each vector is arbitrary, and Eigen's choice jumps with the number of iterations. So
// the changes hold phases still, which is right for whatever does not depend on them.
//
// Everything here is a template: Eigen's solvers are compiled only into programs that call them,
// which few do, and they would add half again to the build of the library.
#pragma once

#include <stan/math/names/complex/products.hpp>

#include <array>
#include <numeric>

namespace gemel::cx {

template <class S>
using MatrixOf = Eigen::Matrix<std::complex<S>, Dynamic, Dynamic>;

template <class S>
MatrixOf<S> adjoint_matrix(const MatrixOf<S>& a) {
  return stan::math::conj(MatrixOf<S>(a.transpose()));
}

// There is no derivative across a gap of zero. Leaving it out spares what does not depend on it.
template <Complex Z>
Z over_gap(const Z& z, const Number auto& gap) {
  return plain_complex(gap) == 0.0 ? Z(0.0, 0.0) : z / gap;
}

template <class Solver>
const Solver& converged(const char* function, const Solver& solver) {
  if (solver.info() != Eigen::Success) {
    reject_argument(function, "Matrix", "has a decomposition that did not converge!");
  }
  return solver;
}

enum class Structure { real, complex, symmetric };

// The eigenvalues, and the eigenvectors of length 1.
template <Structure structure>
struct Eigensystem {
  static constexpr std::size_t count = 2;

  template <class M>
  static std::array<M, count> values(const char* function, const M& a, bool whole) {
    const auto factors = [&](const auto& solver) {
      using Z = typename M::Scalar;
      return std::array<M, count>{converged(function, solver).eigenvalues().template cast<Z>(),
                                  whole ? M(solver.eigenvectors()) : M()};
    };
    if constexpr (structure == Structure::real) {
      return factors(Eigen::EigenSolver<Plain<decltype(a.real())>>(a.real(), whole));
    } else if constexpr (structure == Structure::complex) {
      return factors(Eigen::ComplexEigenSolver<M>(a, whole));
    } else {
      stan::math::check_symmetric(function, "Real part", a.real());
      if ((a.imag() + a.imag().transpose()).cwiseAbs().maxCoeff() <= constraint_tolerance) {
        return factors(Eigen::SelfAdjointEigenSolver<M>(
            a, whole ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly));
      }
      stan::math::check_symmetric(function, "Imaginary part", a.imag());
      const auto [w, v] = factors(Eigen::ComplexEigenSolver<M>(a, whole));
      return by_real_part(w, v);
    }
  }

  template <class M>
  static std::array<M, count> by_real_part(const M& w, const M& v) {
    std::vector<Index> order(w.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](Index i, Index j) { return w(i).real() < w(j).real(); });
    return {w(order, Eigen::indexing::all), v.size() == 0 ? v : M(v(Eigen::indexing::all, order))};
  }

  template <class B, class S>
  static std::array<MatrixOf<S>, count> changes(const std::array<MatrixOf<B>, count>& factors,
                                                const MatrixOf<S>& e, bool whole) {
    using namespace stan::math;
    const auto& [w, v] = factors;
    const MatrixOf<B> inverse =
        mdivide_right(MatrixOf<B>(MatrixOf<B>::Identity(v.rows(), v.rows())), v);
    MatrixOf<S> mix = multiply(inverse, multiply(e, v));
    const MatrixOf<S> dw = mix.diagonal();
    if (!whole) {
      return {dw};
    }
    // Each vector moves towards the others, and then along itself to keep its length and phase.
    const MatrixOf<B> overlap = multiply(adjoint_matrix(v), v);
    for (Index j = 0; j < v.cols(); ++j) {
      std::complex<S> along(0.0, 0.0);
      for (Index i = 0; i < v.rows(); ++i) {
        mix(i, j) = over_gap(mix(i, j), w(j) - w(i));
        along -= overlap(j, i) * mix(i, j);
      }
      mix(j, j) = along;
    }
    return {dw, multiply(v, mix)};
  }
};

// The upper triangular t and the unitary u of a = u t u*.
struct Schur {
  static constexpr std::size_t count = 2;

  template <class M>
  static std::array<M, count> values(const char* function, const M& a, bool whole) {
    const Eigen::ComplexSchur<M> solver(a, whole);
    return {converged(function, solver).matrixT(), whole ? solver.matrixU() : M()};
  }

  // With du = u turn, dt = u* e u + t turn - turn t. That dt is triangular fixes the skew-Hermitian
  // turn, from its lower left corner inwards.
  template <class B, class S>
  static std::array<MatrixOf<S>, count> changes(const std::array<MatrixOf<B>, count>& factors,
                                                const MatrixOf<S>& e, bool) {
    using namespace stan::math;
    const auto& [t, u] = factors;
    const std::complex<S> zero(0.0, 0.0);
    const MatrixOf<S> direct = multiply(adjoint_matrix(u), multiply(e, u));
    MatrixOf<S> turn = MatrixOf<S>::Constant(t.rows(), t.cols(), zero);
    for (Index j = 0; j < t.cols(); ++j) {
      for (Index i = t.rows() - 1; i > j; --i) {
        std::complex<S> rest = direct(i, j);
        for (Index k = i + 1; k < t.rows(); ++k) {
          rest += t(i, k) * turn(k, j);
        }
        for (Index k = 0; k < j; ++k) {
          rest -= turn(i, k) * t(k, j);
        }
        turn(i, j) = over_gap(rest, t(j, j) - t(i, i));
        turn(j, i) = -stan::math::conj(turn(i, j));
      }
    }
    MatrixOf<S> dt = add(direct, subtract(multiply(t, turn), multiply(turn, t)));
    dt.template triangularView<Eigen::StrictlyLower>().setConstant(zero);
    return {dt, multiply(u, turn)};
  }
};

// The s, u and v of the thin decomposition a = u diag(s) v*.
struct SingularSystem {
  static constexpr std::size_t count = 3;

  template <class M>
  static std::array<M, count> values(const char*, const M& a, bool whole) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // Eigen 3.4 has no other way
    const Eigen::JacobiSVD<M> solver(a, whole ? Eigen::ComputeThinU | Eigen::ComputeThinV : 0);
#pragma GCC diagnostic pop
    return {solver.singularValues().template cast<typename M::Scalar>(),
            whole ? solver.matrixU() : M(), whole ? solver.matrixV() : M()};
  }

  // The change in u, given e v and p = u* e v. The decomposition of a* gives that in v.
  template <class B, class S>
  static MatrixOf<S> side_change(const MatrixOf<B>& s, const MatrixOf<B>& u, MatrixOf<S> ev,
                                 const MatrixOf<S>& p) {
    MatrixOf<S> mix(p.rows(), p.cols());
    for (Index j = 0; j < p.cols(); ++j) {
      const B own = s(j).real();
      for (Index i = 0; i < p.rows(); ++i) {
        const B other = s(i).real();
        const std::complex<S> back = stan::math::conj(p(j, i));
        mix(i, j) =
            (i == j ? over_gap(p(j, j) - back, 4.0 * own)
                    : over_gap(p(i, j) * own + back * other, (own - other) * (own + other))) -
            over_gap(p(i, j), own);
      }
      for (Index i = 0; i < ev.rows(); ++i) {
        ev(i, j) = over_gap(ev(i, j), own);
      }
    }
    return stan::math::add(stan::math::multiply(u, mix), ev);
  }

  template <class B, class S>
  static std::array<MatrixOf<S>, count> changes(const std::array<MatrixOf<B>, count>& factors,
                                                const MatrixOf<S>& e, bool whole) {
    using namespace stan::math;
    const auto& [s, u, v] = factors;
    const MatrixOf<S> ev = multiply(e, v);
    const MatrixOf<S> p = multiply(adjoint_matrix(u), ev);
    const MatrixOf<S> ds = to_complex(get_real(p.diagonal()));
    if (!whole) {
      return {ds};
    }
    return {ds, side_change(s, u, ev, p),
            side_change(s, v, multiply(adjoint_matrix(e), u), adjoint_matrix(p))};
  }
};

// `value`, varying as `change` does.
template <class S>
S varying_as(const auto& value, const S& change) {
  if constexpr (Var<S>) {
    return var::made_from(value, change.times(1));
  } else {
    return S(value, change.d_);
  }
}

// The changes are linear, so their derivative at a, with the factors held constant, is the factors'
// own. That serves every mode of autodiff, and costs a few matrix products.
template <class D, class S>
std::array<MatrixOf<S>, D::count> factors_of(const char* function, const MatrixOf<S>& a,
                                             bool whole) {
  if (a.size() == 0) {
    return {};
  }
  if constexpr (Arithmetic<S>) {
    stan::math::check_finite(function, "Real part", a.real());
    stan::math::check_finite(function, "Imaginary part", a.imag());
    return D::values(function, a, whole);
  } else {
    const auto base = factors_of<D>(function, stan::math::value_of(a), true);
    std::array<MatrixOf<std::conditional_t<Var<S>, double, S>>, D::count> held;
    for (std::size_t i = 0; i < D::count; ++i) {
      held[i] = base[i].template cast<ScalarOf<decltype(held[i])>>();
    }
    auto result = D::changes(held, a, whole);
    for (std::size_t i = 0; i < D::count; ++i) {
      for (Index k = 0; k < result[i].size(); ++k) {
        result[i](k) = {varying_as(base[i](k).real(), result[i](k).real()),
                        varying_as(base[i](k).imag(), result[i](k).imag())};
      }
    }
    return result;
  }
}

}  // namespace gemel::cx
