// The density of the time at which a diffusion first meets the upper of two boundaries.
//
// The series are those of the Stan Functions Reference, under "Wiener First Passage Time
// Distribution". They are written in u = time / separation^2.
#pragma once

#include <stan/math/formulas/functions/circular.hpp>

namespace gemel {

template <class L>
struct Diffusion {
  L separation;
  L log_separation;
  L drift;
  L drift_sd;  // the drift is normal from trial to trial
};

// A starting point, by its distances to the boundaries as shares of their separation. Either can be
// tiny, so neither is taken from the other.
template <class L>
struct DiffusionStart {
  L near;  // to the boundary that is met
  L far;
  L sine;  // of pi times `near`
  L cosine;

  static DiffusionStart at(const L& near, const L& far) {
    const L angle = pi * select(near < far, near, far);
    return {near, far, sin(angle), select(near < far, 1.0, -1.0) * cos(angle)};
  }
};

namespace detail {

// Below this the images that are left out add less than 1e-15, and above it the modes.
inline constexpr double passage_switch = 0.25;

// Each series gives its sum, then that sum's derivatives for log(u) and for `near`.

// The sum over x = near + 2 k of x exp((near^2 - x^2) / (2 u)). Images pair up about the even or
// the odd integers, and would cancel as the start nears a boundary.
template <class L>
Bundle<L, L, L> passage_images(const L& u, const DiffusionStart<L>& start) {
  const auto is_close = start.near < start.far;
  const L d = select(is_close, start.near, start.far);
  const L rate = 1 / u;
  L sum = select(is_close, d, 0.0);
  L d_log_u = 0.0;
  L d_near = select(is_close, 1.0, 0.0);
  for (const double even : {2.0, 4.0}) {
    const auto centre = select(is_close, even, even - 1);
    const auto pull = select(is_close, even, 2 - even);
    const L depth = 0.5 * rate * pull * (pull - 2 * start.near);
    const L split = 2 * centre * rate;
    const L lead = select(is_close, 1.0, -1.0) * exp(-depth);
    const L fall = expm1(-split * d);
    const L pair = (centre + d) * fall + 2 * d;
    const L outer = (centre + d) * (1 + fall) * split;
    sum = sum + lead * pair;
    d_log_u = d_log_u + lead * (depth * pair + outer * d);
    d_near =
        d_near + lead * (pull * rate * pair + select(is_close, 1.0, -1.0) * (fall + 2 - outer));
  }
  return bundle(sum, d_log_u, d_near);
}

// Calls take(k, sine, cosine), with those of k pi near times exp((1 - k^2) pi^2 u / 2).
template <int count, class L>
void for_each_passage_mode(const L& u, const DiffusionStart<L>& start, auto take) {
  const L base = exp(-0.5 * pi * pi * u);
  L decay = base;
  L sine = start.sine;
  L cosine = start.cosine;
  for (int k = 1; k <= count; ++k) {
    take(static_cast<double>(k), sine, cosine);
    decay = decay * (base * base);
    const L next_sine = decay * (sine * start.cosine + cosine * start.sine);
    cosine = decay * (cosine * start.cosine - sine * start.sine);
    sine = next_sine;
  }
}

}  // namespace detail

// exp(exponent) times factor, and the partials of its log.
template <class L>
struct PassageDensity {
  L exponent;
  L factor;
  L d_time;
  L d_separation;
  L d_near;
  L d_drift;
  L d_drift_sd;
};

template <class L>
PassageDensity<L> passage_density(const L& time, const Diffusion<L>& process,
                                  const DiffusionStart<L>& start) {
  const L& a = process.separation;
  const L& w = start.near;
  const L per_a = 1 / a;
  const L per_time = 1 / time;
  const L u = time * per_a * per_a;
  // What the boundaries do to a free diffusion: exponent, sum, and the log's two derivatives.
  const auto bounded = branch(
      u < detail::passage_switch,
      [&] {
        const auto s = detail::passage_images(u, start);
        return bundle(process.log_separation - 1.5 * log(time) - half_log_two_pi, get<0>(s),
                      get<1>(s) / get<0>(s) - 1.5, get<2>(s) / get<0>(s));
      },
      [&] {
        L sum = 0.0;
        L faster = 0.0;
        L d_near = 0.0;
        detail::for_each_passage_mode<5>(u, start, [&](double k, const L& sine, const L& cosine) {
          sum = sum + k * sine;
          faster = faster + k * k * k * sine;
          d_near = d_near + k * k * cosine;
        });
        const L slowest = 0.5 * pi * pi * u;
        const L pull = w / u;
        return bundle(log_pi - 2 * process.log_separation + 0.5 * w * pull - slowest, sum,
                      -0.5 * w * pull - slowest * (faster / sum), pull + pi * d_near / sum);
      });
  // The free diffusion is normal, also with the drift integrated out.
  const L& sd = process.drift_sd;
  const L damping = 1 / (1 + sd * sd * time);
  const L miss = a * w - process.drift * time;
  const L damped_miss = miss * damping;
  const L speed = damped_miss * per_time;
  const L likely_drift = (process.drift + sd * sd * a * w) * damping;
  return {get<0>(bounded) - 0.5 * speed * miss,
          get<1>(bounded) * sqrt(damping),
          0.5 * (speed * (a * w * per_time + likely_drift) - sd * sd * damping) +
              get<2>(bounded) * per_time,
          -w * speed - 2 * (1 + get<2>(bounded)) * per_a,
          get<3>(bounded) - a * speed,
          damped_miss,
          sd * damped_miss * damped_miss - sd * time * damping};
}

}  // namespace gemel
