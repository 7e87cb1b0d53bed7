#ifndef GEMEL_SOLVERS_SYSTEM_CPP
#define GEMEL_SOLVERS_SYSTEM_CPP
#include <stan/math/solvers/system.hpp>

#include <stan/math/cpu/dense.hpp>
#include <stan/math/tape/tangents.hpp>

#include <algorithm>
#include <array>
#include <cstring>

namespace gemel {

GEMEL_API Linearisation::Linearisation(System& system, double t, const double* x, double* values)
    : system_(system),
      first_(tape.new_slots(system.inputs + system.parameters.size())),
      outputs_(tape.allocate<var>(system.outputs)) {
  system.record(t, x, first_, outputs_);
  for (Index i = 0; i < system.outputs; ++i) {
    values[i] = outputs_[i].val();
  }
}

GEMEL_API const double* Linearisation::pull(const double* weights) {
  if (std::exchange(is_swept_, true)) {
    tape.zero_adjoints();
  }
  for (Index i = 0; i < system_.outputs; ++i) {
    outputs_[i].adj() += weights[i];
  }
  tape.sweep();
  return tape.adjoints() + first_;
}

// A column for each output, at the first leaves.
GEMEL_API host::Panel<double> Linearisation::gradients(Index leaves) {
  const host::Panel<double> all{tape.allocate<double>(leaves * system_.outputs), leaves,
                                system_.outputs};
  double* const unit = host::arena_zeros(all.cols, 1).data;
  for (Index i = 0; i < all.cols; ++i) {
    unit[i] = 1;
    std::copy_n(pull(unit), leaves, all.at(0, i));
    unit[i] = 0;
  }
  return all;
}

// A step runs in reverse only, and with few outputs reverse sweeps cost less.
GEMEL_API bool Linearisation::suits_forward(Index height) const {
  return !tape.scope_has_steps() && height <= 4 * system_.outputs + 4;
}

// Takes the rows of the jets from `row`. Parameter j moves in row parameter_row + j. What the sweep
// makes of the values in row 0 is discarded.
template <std::size_t quads>
bool Linearisation::sweep_forward(Span<double> jets, Index row, Index parameter_row,
                                  double* out) const {
  constexpr Index width = 4 * quads;
  static constexpr std::array<double, 16> units{0, 0, 0, 0, 0, 0, 0, 0, 1};
  const Scratch scratch;
  const Tangents<quads> tangents(first_);
  tangents.clear();
  const auto copy = [](const double* from, Quad* to) {
    for (std::size_t k = 0; k < quads; ++k) {
      Quad part;
      std::memcpy(&part, from + 4 * k, sizeof part);
      to[k] = part;
    }
  };
  for (Index i = 0; i < jets.cols; ++i) {
    copy(jets.data + row + i * jets.rows, tangents.at(first_ + i));
  }
  const Index skipped = row - parameter_row;
  const Index last = std::min(skipped + width, system_.parameters.size());
  for (Index j = std::max<Index>(skipped, 0); j < last; ++j) {
    copy(units.data() + 8 - (j - skipped), tangents.at(first_ + jets.cols + j));
  }
  tangents.sweep();
  Quad poison{};
  for (Index i = 0; i < system_.outputs; ++i) {
    for (std::size_t k = 0; k < quads; ++k) {
      Quad part = tangents.at(outputs_[i].slot())[k];
      if (k == 0 && row == 0) {
        part[0] = outputs_[i].val();
      }
      poison += part * 0;
      std::memcpy(out + row + 4 * k + i * jets.rows, &part, sizeof part);
    }
  }
  return (poison[0] + poison[1]) + (poison[2] + poison[3]) == 0;
}

// False if a result is not finite. An infinite partial with respect to a constant does that, though
// a reverse sweep would ignore it.
GEMEL_API bool Linearisation::push_forward(Span<double> jets, Index parameter_row,
                                           double* out) const {
  Index row = 0;
  for (; row + 8 <= jets.rows; row += 8) {
    if (!sweep_forward<2>(jets, row, parameter_row, out)) {
      return false;
    }
  }
  return row == jets.rows || sweep_forward<1>(jets, row, parameter_row, out);
}

GEMEL_API void Linearisation::jacobian(Index columns, double* out) {
  const host::Panel<double> result{out, system_.outputs, columns};
  if (const Index height = jet_height(columns); suits_forward(height)) {
    const host::Panel<double> units = host::arena_zeros(height, system_.inputs);
    const host::Panel<double> found = host::arena_zeros(height, system_.outputs);
    for (Index j = 0; j < std::min(columns, system_.inputs); ++j) {
      units(1 + j, j) = 1;
    }
    if (push_forward({units.data, height, units.cols}, 1 + system_.inputs, found.data)) {
      host::copy_panel(found.block(1, 0, columns, found.cols).transposed(), result);
      return;
    }
  }
  host::copy_panel(gradients(columns).transposed(), result);
}

GEMEL_API bool Linearisation::push(Span<double> jets, double* out) {
  if (suits_forward(jets.rows) && push_forward(jets, 1, out)) {
    return true;
  }
  const Index inputs = system_.inputs;
  const Index parameters = system_.parameters.size();
  const host::Panel<double> all = gradients(inputs + parameters);
  const host::Panel<double> result{out, jets.rows, all.cols};
  std::fill_n(out, result.size(), 0.0);
  host::copy_panel(all.block(inputs, 0, parameters, all.cols),
                   result.block(1, 0, parameters, all.cols));
  host::add_panel_product(result, 1, host::panel_of(jets), all.block(0, 0, inputs, all.cols));
  for (Index i = 0; i < all.cols; ++i) {
    result(0, i) = outputs_[i].val();
  }
  return all_finite(out, result.size());
}

GEMEL_API VarSpan record_jets(host::ConstPanel jets, Index rows, Span<Slot> sources) {
  const Index directions = sources.size();
  const NewVars result(rows, jets.cols / rows);
  host::copy_panel(jets.block(0, 0, 1, jets.cols), {result.data, 1, jets.cols});
  if (directions == 0) {
    return result.span();
  }
  auto* const list = tape.allocate<Slot>(directions);
  std::copy_n(sources.data, directions, list);
  tape.on_reverse([=, first = result.first] {
    const Scratch scratch;
    double* const gradient = host::arena_zeros(directions, 1).data;
    host::add_product({{jets.data, jets.rows, jets.cols}, 1, directions}, tape.adjoints() + first,
                      gradient);
    add_to_adjoints({.list = list}, gradient, directions);
  });
  return result.span();
}

}  // namespace gemel
#endif
