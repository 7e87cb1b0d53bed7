// Autocovariance at every lag, for the summaries of a run.
#pragma once

#include <stan/math/cpu/elementwise.hpp>

#include <algorithm>
#include <vector>

namespace gemel {

// The sums of lagged products of deviations, each divided by the length of the series.
GEMEL_API std::vector<double> autocovariances(std::vector<double> series);

// The least product of 2s, 3s and 5s that is at least `size`, and at least 2.
GEMEL_API std::size_t smooth_size(std::size_t size);

}  // namespace gemel

namespace stan::math {

namespace internal {
inline std::size_t fft_next_good_size(std::size_t size) { return gemel::smooth_size(size); }
}  // namespace internal

template <class Scalar = double, gemel::Container Series, gemel::Container Result>
void autocovariance(const Series& series, Result& result) {
  const std::vector<double> found = gemel::autocovariances(gemel::listed(series));
  result.resize(found.size());
  std::copy(found.begin(), found.end(), result.begin());
}

template <class Scalar = double, gemel::Container Series, gemel::Container Result>
void autocorrelation(const Series& series, Result& result) {
  autocovariance(series, result);
  const double variance = result.size() > 0 ? result[0] : 1;
  for (double& x : result) {
    x /= variance;
  }
}

}  // namespace stan::math

#ifndef GEMEL_COMPILED
#include <stan/math/clients/autocorrelation.cpp>
#endif
