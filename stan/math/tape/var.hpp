// The reverse-mode scalar: its value, and the slot of its adjoint.
#pragma once

#include <stan/math/lanes/lane.hpp>
#include <stan/math/tape/tape.hpp>

#include <compare>
#include <cstddef>
#include <limits>
#include <ostream>
#include <type_traits>
#include <vector>

namespace gemel {

// An operand of a scalar result, and the result's partial with respect to it.
struct Input {
  std::size_t slot;
  double partial;
};

// Takes a slot for a scalar result and records its edges.
template <class... Inputs>
GEMEL_INLINE std::size_t record(const Inputs&... inputs) {
  static_assert(sizeof...(inputs) > 0);
  Edge* edge = tape.new_edges(sizeof...(inputs));
  const std::size_t result = tape.slot_for_edges();
  ((*edge++ = {inputs.partial, inputs.slot, result}), ...);
  return result;
}

// Selects the constructor of a var whose slot exists already.
struct AtSlot {
  std::size_t slot;
};

}  // namespace gemel

namespace stan::math {

template <class T>
class var_value;

using var = var_value<double>;

template <>
class var_value<double> {
 public:
  using value_type = double;

  var_value() = default;
  var_value(double value, gemel::AtSlot at) : value_(value), slot_(at.slot) {}

  template <class T>
    requires std::is_arithmetic_v<T>
  var_value(T value)  // NOLINT(google-explicit-constructor)
      : value_(static_cast<double>(value)), slot_(gemel::tape.new_slots(1)) {}

  double val() const { return value_; }
  double& adj() const { return gemel::tape.adjoints()[slot_]; }
  std::size_t slot() const { return slot_; }
  bool is_uninitialized() const { return slot_ == 0; }

  void grad() const {
    adj() = 1;
    gemel::tape.sweep();
  }

  void grad(const std::vector<var>& x, std::vector<double>& gradient) const {
    grad();
    gradient.resize(x.size());
    for (std::size_t i = 0; i < x.size(); ++i) {
      gradient[i] = x[i].adj();
    }
  }

  // A new variable with this value and these inputs.
  template <class... Inputs>
  [[gnu::always_inline]] static var made_from(double value, const Inputs&... inputs) {
    return {value, gemel::AtSlot{gemel::record(inputs...)}};
  }

  gemel::Input times(double partial) const { return {slot_, partial}; }

  // A model is one large function, where the compiler would soon stop inlining these.
  [[gnu::always_inline]] friend var operator+(var a) { return a; }
  [[gnu::always_inline]] friend var operator-(var a) { return made_from(-a.value_, a.times(-1)); }

  [[gnu::always_inline]] friend var operator+(var a, var b) {
    return made_from(a.value_ + b.value_, a.times(1), b.times(1));
  }
  [[gnu::always_inline]] friend var operator+(var a, double b) {
    return made_from(a.value_ + b, a.times(1));
  }
  [[gnu::always_inline]] friend var operator+(double a, var b) { return b + a; }

  [[gnu::always_inline]] friend var operator-(var a, var b) {
    return made_from(a.value_ - b.value_, a.times(1), b.times(-1));
  }
  [[gnu::always_inline]] friend var operator-(var a, double b) { return a + -b; }
  [[gnu::always_inline]] friend var operator-(double a, var b) {
    return made_from(a - b.value_, b.times(-1));
  }

  [[gnu::always_inline]] friend var operator*(var a, var b) {
    return made_from(a.value_ * b.value_, a.times(b.value_), b.times(a.value_));
  }
  [[gnu::always_inline]] friend var operator*(var a, double b) {
    return made_from(a.value_ * b, a.times(b));
  }
  [[gnu::always_inline]] friend var operator*(double a, var b) { return b * a; }

  [[gnu::always_inline]] friend var operator/(var a, var b) {
    const double ratio = a.value_ / b.value_;
    return made_from(ratio, a.times(1 / b.value_), b.times(-ratio / b.value_));
  }
  [[gnu::always_inline]] friend var operator/(var a, double b) {
    return made_from(a.value_ / b, a.times(1 / b));
  }
  [[gnu::always_inline]] friend var operator/(double a, var b) {
    const double ratio = a / b.value_;
    return made_from(ratio, b.times(-ratio / b.value_));
  }

  [[gnu::always_inline]] var& operator+=(const auto& x) { return *this = *this + x; }
  [[gnu::always_inline]] var& operator-=(const auto& x) { return *this = *this - x; }
  [[gnu::always_inline]] var& operator*=(const auto& x) { return *this = *this * x; }
  [[gnu::always_inline]] var& operator/=(const auto& x) { return *this = *this / x; }

  friend bool operator==(var a, var b) { return a.value_ == b.value_; }
  friend bool operator==(var a, double b) { return a.value_ == b; }
  friend std::partial_ordering operator<=>(var a, var b) { return a.value_ <=> b.value_; }
  friend std::partial_ordering operator<=>(var a, double b) { return a.value_ <=> b; }
  friend bool operator!(var a) { return a.value_ == 0; }

  friend std::ostream& operator<<(std::ostream& out, var a) {
    return a.is_uninitialized() ? out << "uninitialized" : out << a.value_;
  }

 private:
  mutable double value_ = std::numeric_limits<double>::quiet_NaN();  // see gemel::detail::Field
  std::size_t slot_ = 0;
};

}  // namespace stan::math

namespace gemel {

using stan::math::var;

// A var can sit under a dual, though formulas never run on it.
template <>
inline constexpr bool is_base_lane<var> = true;

}  // namespace gemel
