// The first passage density, integrated over times and over starting points.
//
// The decision time is t - xi st, with xi uniform on [0, 1]. The density and both tails are then
// sums of positive integrals: over that window, over the times before it and over those after it.
#pragma once

#include <stan/math/formulas/functions/first_passage.hpp>
#include <stan/math/formulas/gauss_kronrod.hpp>

namespace gemel::detail {

// A range of decision times. A linear one has the times top - x span for x in [0, 1]. Otherwise
// they are top exp(x stretch) + shift, for x from low to high.
template <class L>
struct PassageTimes {
  using Base = BaseLane<L>;
  decltype(Base() < Base()) is_linear;
  L top;
  L span;  // of the window, or 0
  L stretch;
  L shift;  // has tangents alone
  Base low;
  Base high;
  Base earliest;
  Base at_top;  // the kernel is at_top + xi per_xi
  Base per_xi;
};

// Where the integrand peaks and how fast it changes, from the leading terms of its exponent.
template <class L, class Base = BaseLane<L>>
PeakedRange<Base> passage_range(const PassageTimes<L>& times, const Diffusion<L>& process,
                                const Base& near) {
  const Base distance = primal(process.separation) * near;
  const Base slack = square(primal(process.drift_sd)) * distance;
  const Base pull = abs(primal(process.drift) + slack) - slack;
  const Base decay = square(select(pull > 0, pull, 0.0)) + square(pi / primal(process.separation));
  const Base peak = 2 * square(distance) / (1 + sqrt(1 + 4 * square(distance) * decay));
  const Base top = primal(times.top);
  const Base span = primal(times.span);
  const Base latest = select(times.high < inf, top, inf);
  const Base time =
      select(peak < times.earliest, times.earliest, select(peak < latest, peak, latest));
  const Base rise = 0.5 * square(distance) / time;
  const Base fall = 0.5 * decay * time;
  const Base width = 1 / (0.3 + abs(rise - fall) / 12 + sqrt(rise + fall) / 5);
  return {times.low, times.high, select(times.is_linear, (top - peak) / span, log(peak / top)),
          select(times.is_linear, width * time / span, width)};
}

// The members of an integral of the density p, as a scaled bundle. K is the kernel, and S the slope
// of log(p) in time. D is S for the density, and 1 for a tail.
enum PassageMoment : char {
  passage_plain = 1,  // p
  passage_sloped,     // p K S
  passage_late,       // p D xi
  passage_mass,       // p K, and then its partials
  passage_by_separation,
  passage_by_near,
  passage_by_drift,
  passage_by_drift_sd,
  passage_by_spread
};

// The mean, over starts within spread / 2 of (near, far), of the integral over the times.
template <class L, class Mask>
auto integrate_passage(const PassageTimes<L>& times, const Diffusion<L>& process, const L& near,
                       const L& far, const L& spread, const Mask& is_density,
                       const Mask& is_needed) {
  using Base = BaseLane<L>;
  const L per_span = select(times.span > 0, 1 / times.span, 0.0);
  const auto at_start = [&](const Base& offset) {
    const auto start = DiffusionStart<L>::at(near + offset * spread, far - offset * spread);
    const auto at_time = [&](const Base& x) {
      const L time = branch(
          times.is_linear, [&] { return times.top - x * times.span; },
          [&] { return times.top * exp(x * times.stretch); });
      const L xi = select(times.is_linear, x, (times.top - time) * per_span);
      const auto p = passage_density(time + times.shift, process, start);
      const L plain = p.factor * select(times.is_linear, 1.0, time * times.stretch);
      const L late = plain * select(is_density, p.d_time, 1.0) * xi;
      const L mass = plain * (times.at_top + times.per_xi * xi);
      return bundle(p.exponent, plain, mass * p.d_time, late, mass, mass * p.d_separation,
                    mass * p.d_near, mass * p.d_drift, mass * p.d_drift_sd);
    };
    const auto found =
        integrate_from_peak<L>(at_time, passage_range(times, process, primal(start.near)),
                               times.is_linear && times.span == 0);
    return unpack(
        [&](const auto&... m) { return bundle(m..., offset * get<passage_by_near>(found)); },
        found);
  };
  // The likeliest start is the nearest that the drift does not carry there too early.
  const Base a = primal(process.separation);
  const Base peak = (primal(process.drift) * times.earliest / a - primal(near)) / primal(spread);
  const auto is_mild = peak < 0.5 && square(a * primal(spread)) < 4 * times.earliest;
  return integrate_from_peak<L>(
      at_start,
      PeakedRange<Base>{-0.5, select(is_needed, 0.5, -0.5), select(is_mild, -0.5, peak), 1.0},
      spread == 0);
}

struct PassageMassBody {
  // `side` is -1 for the lower tail, 1 for the upper and 0 for the density. Gives the log, and its
  // partials for the other arguments.
  template <class L>
  static auto run(const L& side, const L& t, const L& a, const L& bias, const L& drift,
                  const L& drift_sd, const L& spread, const L& window) {
    using Base = BaseLane<L>;
    // A window that reaches back past 0 only divides the density or the lower tail.
    const auto only_divides = side <= 0 && window > t;
    const L st = select(only_divides, primal(window), window);
    using Sums = Bundle<L, L, L, L, L, L, L, L, L>;  // exponent, mass, then its partials
    const L log_a = log(a);
    const L first = t - st;
    const auto is_density = side == 0;
    const Base lean = -primal(side);
    // Across a wide window the density's slope would cancel, and its edges give that directly.
    const auto is_wide = is_density && st > 0.05 * t;
    const auto is_short = st < 0.75 * t;
    // A late upper tail falls at a nearly constant rate. As a mean of the density's rate, over
    // times that move with t, that keeps its own small derivatives.
    const auto is_late = side > 0 && is_short && first > 0.25 * a * a;

    // The mass or, in round 2, what it lacks of 1. Its pieces are: 1 the window, 2 and 3 the
    // window's late and early edge, 4 the times before it, 5 those after, 6 the other boundary.
    const auto mass_in_round = [&](auto round) {
      const auto kernel = [&](const auto& level) { return select(round == 1, level, 1 - level); };
      const Base before = kernel(select(side < 0, 1.0, 0.0));
      const Base after = kernel(select(side > 0, 1.0, 0.0));
      const auto by_edges = is_wide && round == 1;
      const auto piece = [&](auto n, const L&, const Sums& sums) {
        const L edge = select(n == 3 || n == 4, first, t);
        const auto is_endless = n == 6 || edge == inf;
        const auto is_edge = n == 2 || n == 3;
        const auto is_linear = is_edge || (n == 1 && is_short);
        // Pieces 4 and 5 end at plain values. On duals, the edges make up the difference.
        const L motion = edge - primal(edge);
        const L sliver = select(by_edges, 0.0, motion);
        const L log_range = log(first / t);
        const auto is_cut = n == 1 && first > 0;
        const PassageTimes<L> times{
            is_linear,
            select(is_endless, 1.0, select(n < 4, edge, primal(edge))),
            select(n == 1, st, select(is_edge, sliver, 0.0)),
            select(is_cut && !is_linear, log_range / primal(log_range), 1.0),
            select(is_late && n == 5, motion, 0.0),
            select(is_linear || n == 5, 0.0, select(is_cut, primal(log_range), -inf)),
            select(is_linear, 1.0, select(is_endless || n == 5, inf, 0.0)),
            select(is_cut, primal(first), select(is_edge || n == 5, primal(edge), 0.0)),
            select(n == 1, kernel(select(side < 0, 0.0, 1.0)), 1.0),
            select(n == 1, select(round == 1, lean, -lean), 0.0)};
        const Base level = select(n == 3 || n == 4, before, select(n == 6, round - 1, after));
        const auto is_needed =
            (n == 6 || (edge > 0 && (n == 4 || edge < inf))) &&
            ((n == 1 && !(is_density && round == 2)) || (is_edge && by_edges) ||
             (n > 1 && level > 0 && ((dual_depth<L> > 0 && !is_late) || !is_edge)));

        const Base mirror = select(n == 6, -1.0, 1.0);
        const auto m = integrate_passage(
            times, Diffusion<L>{a, log_a, mirror * drift, drift_sd}, select(n == 6, bias, 1 - bias),
            select(n == 6, 1 - bias, bias), spread, is_density, is_needed);

        const L mean = select(n == 1 && !is_linear, 1 / st, 1.0);
        const L weight = select(n == 1, mean * select(is_density, 1.0, st),
                                select(is_edge, select(n == 2, -level, level) * sliver, 1.0));
        const L timed = select(n == 1 && !by_edges, mean * select(is_density, 1.0, lean), 0.0);
        const L jump = select(by_edges && is_edge, 1 / st, 0.0) * get<passage_plain>(m);
        const L by_time =
            select(is_late || (is_density && !by_edges && n == 1), weight * get<passage_sloped>(m),
                   timed * get<passage_plain>(m) + select(n == 2, jump, -jump));
        const Sums found = bundle(
            get<0>(m), weight * get<passage_mass>(m), by_time,
            weight * get<passage_by_separation>(m), -mirror * weight * get<passage_by_near>(m),
            mirror * weight * get<passage_by_drift>(m), weight * get<passage_by_drift_sd>(m),
            weight * get<passage_by_spread>(m),
            select(n == 3, jump, 0.0) - timed * get<passage_late>(m));
        return bundle(n, select(is_needed, add_scaled(sums, 1.0, found), sums));
      };
      return get<1>(iterate<L>(
          bundle(0.0, scaled_zero<Sums>()), [](const L& n, const Sums&) { return n < 6; }, piece,
          6));
    };

    // Near 1 the mass has lost the digits of its log and of its partials.
    const L unit = select(is_density, st, 1.0);
    const auto rounds = iterate<L>(
        bundle(0.0, scaled_zero<Sums>(), scaled_zero<Sums>()),
        [&](const L& round, const Sums& own, const Sums&) {
          return round == 0 || (round == 1 && exp(get<0>(own)) * get<1>(own) * unit > 0.98);
        },
        [&](auto round, const L&, const Sums& own, const Sums&) {
          const Sums found = mass_in_round(round);
          return bundle(round, select(round == 1, found, own), found);
        },
        2);
    const Sums own = get<1>(rounds);
    const Sums last = get<2>(rounds);
    const auto summary = branch(
        get<0>(rounds) == 2,
        [&] {
          const L scale = exp(get<0>(last));
          const L rest = scale * get<1>(last);
          return bundle(log1p(-rest) - log(unit), -scale / (1 - rest));
        },
        [&] { return bundle(get<0>(own) + log(get<1>(own)), 1 / get<1>(own)); });
    const L per_mass = get<1>(summary);
    const L d_window = get<8>(own) / get<1>(own) - select(is_wide, 1 / st, 0.0);
    return bundle(get<0>(summary) - select(only_divides, log(window / st), 0.0),
                  get<2>(own) / get<1>(own), per_mass * get<3>(last), per_mass * get<4>(last),
                  per_mass * get<5>(last), per_mass * get<6>(last), per_mass * get<7>(last),
                  select(only_divides, -1 / window, d_window));
  }
};

}  // namespace gemel::detail
