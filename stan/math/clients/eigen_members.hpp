// x.val() and x.adj() on Eigen objects, for callbacks in users' C++.
#pragma once

#include <stan/math/names/values.hpp>

namespace gemel {

// An Eigen index list: the slots of these vars.
struct SlotIndices {
  Slots slots;
  Index count;

  Index size() const { return count; }
  Index operator[](Index i) const { return slots[i]; }
};

template <class Derived>
struct EigenMembers {
  static auto val(const Derived& x) { return stan::math::value_of(x).eval(); }

  // A writable view of the tape's adjoints, shaped like x.
  static auto adj(const Derived& x) {
    const Eigen::Map<Eigen::VectorXd> all(tape.adjoints(), static_cast<Index>(tape.slot_count()));
    auto column = Eigen::Map<Eigen::VectorXd>(all)(SlotIndices{span_of(x).slots, x.size()});
    if constexpr (ColVector<Derived>) {
      return column;
    } else {
      return Eigen::Reshaped<decltype(column), rows_like<Derived>, Dynamic>(column, x.rows(),
                                                                            x.cols());
    }
  }
};

}  // namespace gemel
