// The running sum behind `target +=` and `~`.
#pragma once

#include <stan/math/names/matrix/reductions.hpp>

#include <utility>

namespace stan::math {

template <class T>
class accumulator {
 public:
  void add(const gemel::Reals auto& x) { total_ += math::sum(x); }
  T sum() const { return total_; }

 private:
  T total_ = 0.0;
};

// Every summand has an edge straight to one slot, so adding makes no new variable.
template <>
class accumulator<var> {
 public:
  template <gemel::Reals X>
  [[gnu::always_inline]] void add(const X& x) {
    const auto summand = math::sum(x);
    total_ += gemel::plain_value(summand);
    if constexpr (gemel::Active<X>) {
      *gemel::tape.new_edges(1) = {1, summand.slot(), slot_};
    }
  }

  // Later summands go to a new slot, so that they do not count towards this result.
  var sum() const {
    const var result(total_, gemel::AtSlot{slot_});
    slot_ = gemel::record(result.times(1));
    return result;
  }

 private:
  double total_ = 0;
  mutable std::size_t slot_ = gemel::tape.new_slots(1);
};

template <class T>
T get_lp(const T& lp, const accumulator<T>& terms) {
  return lp + terms.sum();
}

}  // namespace stan::math
