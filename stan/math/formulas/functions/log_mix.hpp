// The log of a mixture of densities that are given by their logs.
#pragma once

#include <stan/math/formulas/functions/log_exp.hpp>

namespace gemel {

// log(theta exp(a) + (1 - theta) exp(b)).
struct LogMix {
  static constexpr auto arguments =
      bundle(Arg{"theta", probability}, Arg{"lambda1", not_nan}, Arg{"lambda2", not_nan});

  // Mends `plain` where the value is near 0, the densities nearly agree or their sum is tiny.
  struct Careful {
    template <class L>
    static Bundle<L, L, L, L> run(const L& theta, const L& a, const L& b) {
      const L gap = select(a == b && abs(a) == inf, 0.0, a - b);
      const auto found = branch(
          abs(gap) < 1,
          [&] {
            // Measure from the heavier component.
            const auto first = theta > 0.5;
            const L change = expm1(select(first, -gap, gap));
            const L excess = select(first, 1 - theta, theta) * change;
            const L scale = 1 / (1 + excess);
            const L other = (1 + change) * scale;
            return bundle(
                select(first, a, b) + log1p(excess), select(first, -change, change) * scale,
                theta * select(first, scale, other), (1 - theta) * select(first, other, scale));
          },
          [&] {
            const auto sum = LogSumExp::joint<Use{}>(select(theta == 0, -inf, log(theta) + a),
                                                     select(theta == 1, -inf, log1m(theta) + b));
            const auto rough = plain(theta, a, b);
            const auto underflows = abs(gap) > 660;
            return bundle(get<0>(sum), get<1>(rough),
                          select(underflows, get<1>(sum), get<2>(rough)),
                          select(underflows, get<2>(sum), get<3>(rough)));
          });
      return select(get<0>(found) == -inf, bundle(-inf, 0.0, 0.0, 0.0), found);
    }
  };

  // One exp and one log, with both densities scaled by the larger.
  template <class T, class A, class B, class L = Common<T, A, B>>
  static Bundle<L, L, L, L> plain(const T& theta, const A& a, const B& b) {
    const auto gap = a - b;
    const auto small = decay(gap);
    const auto first = select(gap < 0, small, 1.0);
    const auto second = select(gap < 0, 1.0, small);
    const L mixture = theta * first + (1 - theta) * second;
    const L scale = 1 / mixture;
    return bundle(select(gap < 0, b, a) + log(mixture), (first - second) * scale,
                  theta * first * scale, (1 - theta) * second * scale);
  }

  template <Use>
  static auto joint(auto theta, auto a, auto b) {
    const auto found = plain(theta, a, b);
    // The partial for theta is large just where the scaled sum is small.
    const auto ordinary =
        abs(get<0>(found)) > 1e-3 && abs(a - b) > 1e-4 && abs(get<1>(found)) < 1e18;
    return branch(
        ordinary, [&] { return found; }, [&] { return call_out_of_line<Careful>(theta, a, b); });
  }
};

// theta exp(lambda - shift): one component of a longer mixture.
struct MixtureComponent {
  template <Use>
  static auto joint(auto theta, auto lambda, auto shift) {
    const auto density = exp(lambda - shift);
    const auto share = select(theta == 0 && density == inf, 0.0, theta * density);
    return bundle(share, density, share, -share);
  }
};

}  // namespace gemel
