#ifndef GEMEL_SOLVERS_QUADRATURE_CPP
#define GEMEL_SOLVERS_QUADRATURE_CPP
#include <stan/math/solvers/quadrature.hpp>

#include <stan/math/cpu/check.hpp>

#include <boost/math/quadrature/exp_sinh.hpp>
#include <boost/math/quadrature/tanh_sinh.hpp>

#include <unordered_map>
#include <vector>

namespace gemel {
namespace detail {

// An interval on one side of zero. The integrand and each of its partials get a quadrature of their
// own, to the full tolerance, but they share their nodes and so one taping at each.
class IntegralPiece {
 public:
  IntegralPiece(const Integral& whole, double lower, double upper)
      : whole_(whole), lower_(lower), upper_(upper) {}

  // Adds to the value, and to the partials that follow it.
  void add_to(double* jet) {
    const char* const function = whole_.system.function;
    double rounding = 0;
    for (part_ = 0; part_ <= whole_.system.parameters.size(); ++part_) {
      const char* const name = part_ == 0 ? "The integral" : "The integral's gradient";
      double error = 0;
      double mass = 0;
      try {
        jet[part_] += quadrature(error, mass);
      } catch (const boost::math::evaluation_error&) {
        mass = inf;
      }
      if (!(mass < inf)) {
        reject_argument(function, name, "is not finite!");
      }
      if (!(error <= whole_.tolerance * mass + rounding)) {
        reject_argument(function, name,
                        "has an estimated error of " + to_text(error) + ", above the tolerance " +
                            to_text(whole_.tolerance * mass) + "!");
      }
      // A partial that cancels to nothing is noise of about this size.
      rounding = part_ == 0 ? 16 * epsilon * mass : rounding;
    }
  }

 private:
  double quadrature(double& error, double& mass) {
    constexpr std::size_t most_refinements = 15;
    if (std::isfinite(lower_) && std::isfinite(upper_)) {
      static boost::math::quadrature::tanh_sinh<double> rule(most_refinements);
      const auto f = [&](double x, double complement) {
        return at(complement, x,
                  complement + complement_at_limit(whole_.lower[0], whole_.upper[0]));
      };
      return rule.integrate(f, lower_, upper_, whole_.tolerance, &error, &mass);
    }
    static boost::math::quadrature::exp_sinh<double> rule(most_refinements);
    const auto f = [&](double distance) {
      return at(distance, upper_ == inf ? lower_ + distance : upper_ - distance, no_complement);
    };
    return rule.integrate(f, whole_.tolerance, &error, &mass);
  }

  // `node` tells apart the points that round to one x.
  double at(double node, double x, double complement) {
    System& system = whole_.system;
    double value = 0;
    if (system.parameters.size() == 0) {
      system.evaluate(x, &complement, &value);
      return value;
    }
    const auto [place, is_new] = places_.try_emplace(node, jets_.size());
    if (is_new) {
      const double unit = 1;
      Linearisation taping(system, x, &complement, &value);
      const double* const partials = taping.pull(&unit) + 1;
      jets_.push_back(value);
      for (Index j = 0; j < system.parameters.size(); ++j) {
        // Far out in a tail, a value that has underflowed meets a factor that has overflowed.
        jets_.push_back(value == 0 && std::isnan(partials[j]) ? 0 : partials[j]);
      }
    }
    return jets_[place->second + part_];
  }

  const Integral& whole_;
  double lower_;
  double upper_;
  Index part_ = 0;
  std::unordered_map<double, std::size_t> places_;
  std::vector<double> jets_;
};

}  // namespace detail

GEMEL_API VarSpan integrate(const Integral& integral) {
  System& system = integral.system;
  const double lower = integral.lower[0];
  const double upper = integral.upper[0];
  check_rule(system.function, "Upper limit", not_nan, upper);
  check_rule(system.function, "Lower limit", at_most<1>, lower, upper);
  check_rule(system.function, "Relative tolerance", positive_finite, integral.tolerance);
  const host::Panel<double> jet = host::arena_zeros(1 + system.parameters.size(), 1);
  if (lower < 0 && upper > 0) {
    detail::IntegralPiece(integral, lower, 0).add_to(jet.data);
    detail::IntegralPiece(integral, 0, upper).add_to(jet.data);
  } else if (lower < upper) {
    detail::IntegralPiece(integral, lower, upper).add_to(jet.data);
  }
  if (!integral.is_taped) {
    return {{jet.data, 1}, {}};
  }
  const VarSpan result = record_jets(jet, 1, system.parameters);
  const auto link_limit = [&](const host::DenseOperand& limit, double sign) {
    if (limit.slots && std::isfinite(limit[0])) {
      const double complement = complement_at_limit(lower, upper);
      double height = 0;
      system.evaluate(limit[0], &complement, &height);
      link(*limit.slots, {.all = sign * height}, result.slots, 1);
    }
  };
  link_limit(integral.lower, -1);
  link_limit(integral.upper, 1);
  return result;
}

}  // namespace gemel
#endif
