// The tails of the first passage time in closed form, where the drift and the start are fixed.
//
// The series are those of the Stan Functions Reference, in u = time / separation^2 and
// v = |drift| separation. Each part gives a probability, then its derivatives for log(u), for the
// distance `near` and for v.
#pragma once

#include <stan/math/formulas/functions/first_passage.hpp>
#include <stan/math/formulas/functions/normal_tail.hpp>

namespace gemel::detail {

// x / expm1(x), and minus the derivative of its log: DLMF 24.2.1.
template <class L>
Bundle<L, L> bernoulli_generator(const L& x) {
  static constexpr std::array odd{1. / 12, -1. / 720, 1. / 30240, -1. / 1209600, 1. / 47900160};
  return branch(
      abs(primal(x)) < 0.1,
      [&] {
        const L slope = 0.5 + x * polynomial(x * x, odd);
        return bundle(1 + x * (slope - 1), slope);
      },
      [&] {
        const L inverse = 1 / expm1(x);
        return bundle(x * inverse, 1 + inverse - 1 / x);
      });
}

// That the boundary is ever met: expm1(-2 v far) / expm1(-2 v). Last comes what that lacks of 1,
// which is exp(-2 v far) times the same of `near`. The smaller of the two gives the derivatives.
template <class L>
Bundle<L, L, L, L, L> passage_ever(const L& near, const L& far, const L& v) {
  const L against = exp(-2 * v * far);
  const auto is_likely = far > 0.5 || against < 0.5;
  const L distance = select(is_likely, near, far);
  const auto whole = bernoulli_generator<L>(-2 * v);
  const auto part = bernoulli_generator<L>(-2 * v * distance);
  const L p = select(is_likely, against, 1.0) * distance * get<0>(whole) / get<0>(part);
  const L growth = get<1>(whole) - distance * get<1>(part);
  return bundle(select(is_likely, 1 - p, p), widen<L>(0.0), -get<0>(whole) * against,
                2 * p * select(is_likely, far - growth, growth), select(is_likely, p, 1 - p));
}

// That it is met by a small u: a sum over the images at near, 2 - near, 2 + near, ...
template <class L>
Bundle<L, L, L, L> passage_before(const L& u, const L& near, const L& v) {
  const L per_root = 1 / sqrt(u);
  const auto state = iterate<L>(
      bundle(near, 1.0, bundle(0.0, 0.0, 0.0, 0.0)),
      [&](const L& x, const L&, const auto&) { return x * x - near * near < 84 * u; },
      [&](auto n, const L& x, const L& sign, const Bundle<L, L, L, L>& sums) {
        const L behind = (v * u - x) * per_root;
        const L tilt = exp(v * (near - x));
        const L direct = tilt * std_normal_probability(behind);
        const L mirrored = exp(v * (near + x)) * std_normal_probability(-(v * u + x) * per_root);
        const L height = tilt * std_normal_density(behind) * per_root;
        const L both = sign * (direct + mirrored);
        const L lean = mirrored - direct;
        return bundle(select(sign > 0, n + 1 - near, n + near), -sign,
                      bundle(get<0>(sums) + both, get<1>(sums) + sign * height * x,
                             get<2>(sums) + v * (both + lean) - 2 * height,
                             get<3>(sums) + near * both + sign * x * lean));
      },
      8);
  return get<2>(state);
}

// That it is met after a large u, over exp(v near - (v^2 + pi^2) u / 2). The derivatives are those
// of this quotient, which is nearly constant in u.
template <class L>
Bundle<L, L, L, L> passage_after(const L& u, const DiffusionStart<L>& start, const L& v) {
  L sum = 0.0;
  L d_u = 0.0;
  L d_near = 0.0;
  L d_v = 0.0;
  for_each_passage_mode<7>(u, start, [&](double k, const L& sine, const L& cosine) {
    const L life = 2 / (v * v + k * k * pi * pi);
    sum = sum + k * sine * life;
    d_u = d_u + 0.5 * pi * pi * (1 - k * k) * k * sine * life;
    d_near = d_near + k * k * cosine * life;
    d_v = d_v + k * sine * life * life;
  });
  return bundle(pi * sum, pi * u * d_u, pi * pi * d_near, -pi * v * d_v);
}

struct PassageTailBody {
  // `side` is -1 for the lower tail and 1 for the upper. Gives the log, and its partials for the
  // other arguments. The log is NaN where these forms would cancel or leave the range of a double.
  template <class L>
  static Bundle<L, L, L, L, L> run(const L& side, const L& t, const L& a, const L& bias,
                                   const L& drift) {
    // Reversing the drift only multiplies the density by exp(-2 v near).
    const auto sign = select(drift < 0, -1.0, 1.0);
    const auto tilt = sign - 1;
    const L u = t / a / a;
    const L v = sign * drift * a;
    const L near = 1 - bias;
    const auto is_early = u < 0.15;
    const auto found = branch(
        is_early, [&](const L& early) { return passage_before(early, near, v); },
        [&](const L& late) { return passage_after(late, DiffusionStart<L>::at(near, bias), v); },
        u);
    // The exponent that `found` leaves out, and its derivatives.
    const L decay = 0.5 * (v * v + pi * pi) * u;
    const auto exponent = select(is_early, bundle(0.0, 0.0, 0.0, 0.0),
                                 bundle(v * near - decay, -decay, v, near - v * u));
    const auto is_own = side * select(is_early, -1.0, 1.0) > 0;
    const auto tail = branch(
        is_own,
        [&] { return unpack([](const auto&... own) { return bundle(own..., 1.0); }, found); },
        [&] {
          const auto ever = passage_ever(near, bias, v);
          const L size = exp(get<0>(exponent));
          const L taken = size * get<0>(found);
          return with_indices<3>([&](auto... i) {
            return bundle(
                get<0>(ever) - taken,
                get<i + 1>(ever) - size * get<i + 1>(found) - taken * get<i + 1>(exponent)...,
                get<4>(ever) + taken);
          });
        });
    const L p = get<0>(tail);
    const L lack = get<4>(tail);
    const L log_p = branch(lack < 0.5, [&] { return log1p(-lack); }, [&] { return log(p); });
    const auto outside = select(is_own, exponent, bundle(0.0, 0.0, 0.0, 0.0));
    const L log_tail = log_p + get<0>(outside) + tilt * v * near;
    const auto is_sound = (!is_early || (bias > 0.01 && v < 120)) && u < 1e100 && v < 1e100 &&
                          p > 1e-250 && (!is_early || p > 0.01 * get<0>(found)) &&
                          (log_tail < -1e-3 || (!is_own && lack > 1e-250));
    const L d_log_u = get<1>(tail) / p + get<1>(outside);
    const L d_v = get<3>(tail) / p + get<3>(outside) + tilt * near;
    return bundle(select(is_sound, log_tail, nan), d_log_u / t,
                  sign * drift * d_v - 2 * d_log_u / a,
                  -get<2>(tail) / p - get<2>(outside) - tilt * v, sign * a * d_v);
  }
};

}  // namespace gemel::detail
