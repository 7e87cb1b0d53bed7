#ifndef GEMEL_NAMES_COMPLEX_FFT_CPP
#define GEMEL_NAMES_COMPLEX_FFT_CPP
#include <stan/math/names/complex/fft.hpp>

#include <unsupported/Eigen/FFT>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <numbers>

namespace gemel::cx {

// The forward transform of one length, with its tables and its work space.
class FourierPlan {
  using Z = std::complex<double>;

 public:
  explicit FourierPlan(Index size) : size_(size), work_(size) {
    if (has_small_factors(size)) {
      return;
    }
    // Bluestein: jk = (j^2 + k^2 - (k - j)^2) / 2 makes the transform a convolution with a chirp.
    const auto padded = static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(2 * size - 1)));
    work_.assign(padded, 0.0);
    spectrum_.resize(padded);
    kernel_.resize(padded);
    for (Index k = 0; k < size; ++k) {
      const auto half_turns = static_cast<double>(k * k % (2 * size)) / static_cast<double>(size);
      chirp_.push_back(std::polar(1.0, -std::numbers::pi * half_turns));
      work_[k] = work_[(padded - k) % padded] = std::conj(chirp_[k]) / static_cast<double>(padded);
    }
    engine_.fwd(kernel_.data(), work_.data(), padded);
  }

  void apply(Z* x, Index stride) {
    if (chirp_.empty()) {
      for (Index k = 0; k < size_; ++k) {
        work_[k] = x[k * stride];
      }
      spectrum_.resize(size_);
      engine_.fwd(spectrum_.data(), work_.data(), size_);
      for (Index k = 0; k < size_; ++k) {
        x[k * stride] = spectrum_[k];
      }
      return;
    }
    const Index padded = std::ssize(work_);
    for (Index k = 0; k < padded; ++k) {
      work_[k] = k < size_ ? x[k * stride] * chirp_[k] : 0.0;
    }
    engine_.fwd(spectrum_.data(), work_.data(), padded);
    for (Index k = 0; k < padded; ++k) {
      spectrum_[k] = std::conj(spectrum_[k] * kernel_[k]);
    }
    engine_.fwd(work_.data(), spectrum_.data(), padded);
    for (Index k = 0; k < size_; ++k) {
      x[k * stride] = std::conj(work_[k]) * chirp_[k];
    }
  }

  // Eigen's transform cannot take a length of 1, which changes nothing.
  static void apply_to_lines(Z* first, Index count, Index spacing, Index size, Index stride) {
    if (size > 1) {
      thread_local std::map<Index, FourierPlan> plans;
      if (constexpr std::size_t most_plans = 16;
          plans.size() >= most_plans && !plans.contains(size)) {
        plans.clear();
      }
      FourierPlan& plan = plans.try_emplace(size, size).first->second;
      for (Index line = 0; line < count; ++line) {
        plan.apply(first + line * spacing, stride);
      }
    }
  }

 private:
  // Eigen's transform takes time in proportion to the length times its largest prime factor.
  static bool has_small_factors(Index size) {
    for (Index factor = 2; factor <= 23; ++factor) {
      while (size % factor == 0) {
        size /= factor;
      }
    }
    return size == 1;
  }

  Index size_;
  Eigen::FFT<double> engine_;
  std::vector<Z> work_;
  std::vector<Z> spectrum_;
  std::vector<Z> chirp_;
  std::vector<Z> kernel_;
};

// The backward transform is the forward one between two conjugations.
GEMEL_API void Fourier::apply(std::complex<double>* data) const {
  const auto adjust = [&](double factor) {
    std::for_each_n(data, rows * cols,
                    [&](std::complex<double>& z) { z = (backward ? std::conj(z) : z) * factor; });
  };
  adjust(1);
  FourierPlan::apply_to_lines(data, cols, rows, rows, 1);
  FourierPlan::apply_to_lines(data, rows, 1, cols, rows);
  adjust(scale);
}

// Parts lie side by side, as in an array of std::complex<double>. The adjoint of a transform is the
// one in the other direction.
GEMEL_API void Fourier::apply(std::complex<var>* data) const {
  const Index count = 2 * rows * cols;
  const NewVars result(count, 1);
  Slot* const slots = tape.allocate<Slot>(count);
  for (Index k = 0; k < count; ++k) {
    const var part = k % 2 == 0 ? data[k / 2].real() : data[k / 2].imag();
    result.data[k] = part.val();
    slots[k] = static_cast<Slot>(part.slot());
  }
  apply(reinterpret_cast<std::complex<double>*>(result.data));
  for (Index k = 0; k < count; k += 2) {
    data[k / 2] = {result.span().element(k), result.span().element(k + 1)};
  }
  const Fourier adjoint{!backward, scale, rows, cols};
  tape.on_reverse([adjoint, slots, first = result.first, count] {
    const Scratch scratch;
    double* const pull = tape.allocate<double>(count);
    std::copy_n(tape.adjoints() + first, count, pull);
    adjoint.apply(reinterpret_cast<std::complex<double>*>(pull));
    add_to_adjoints({.list = slots}, pull, count);
  });
}

}  // namespace gemel::cx
#endif
