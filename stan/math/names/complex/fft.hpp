// Discrete Fourier transforms, in O(n log n) time for every length.
#pragma once

#include <stan/math/names/complex/parts.hpp>

namespace gemel::cx {

struct Fourier {
  bool backward;  // whether the exponent is positive
  double scale;
  Index rows;
  Index cols;

  // Transforms the columns and then the rows, in place.
  GEMEL_API void apply(std::complex<double>* data) const;
  GEMEL_API void apply(std::complex<var>* data) const;

  template <class T>
  void apply(std::complex<Dual<T>>* data) const {
    std::vector<std::complex<T>> values(rows * cols);
    std::vector<std::complex<T>> tangents(rows * cols);
    for (Index i = 0; i < rows * cols; ++i) {
      values[i] = lowered<Dual<T>>(data[i]);
      tangents[i] = tangent_of(data[i]);
    }
    apply(values.data());
    apply(tangents.data());
    for (Index i = 0; i < rows * cols; ++i) {
      data[i] = {Dual<T>(values[i].real(), tangents[i].real()),
                 Dual<T>(values[i].imag(), tangents[i].imag())};
    }
  }
};

template <bool inverse, EigenObject T>
auto transformed(const T& z) {
  Eigen::Matrix<Result<T>, rows_like<T>, cols_like<T>> result = z;
  const double scale = inverse ? 1 / static_cast<double>(z.size()) : 1;
  Fourier{inverse, scale, z.rows(), z.cols()}.apply(result.data());
  return result;
}

}  // namespace gemel::cx

namespace stan::math {

auto fft(const gemel::Vector auto& z) { return gemel::cx::transformed<false>(z); }

auto inv_fft(const gemel::Vector auto& z) { return gemel::cx::transformed<true>(z); }

auto fft2(const gemel::Matrix auto& z) { return gemel::cx::transformed<false>(z); }

auto inv_fft2(const gemel::Matrix auto& z) { return gemel::cx::transformed<true>(z); }

}  // namespace stan::math

#ifndef GEMEL_COMPILED
#include <stan/math/names/complex/fft.cpp>
#endif
