#ifndef GEMEL_CLIENTS_AUTOCORRELATION_CPP
#define GEMEL_CLIENTS_AUTOCORRELATION_CPP
#include <stan/math/clients/autocorrelation.hpp>

#include <unsupported/Eigen/FFT>

#include <complex>
#include <numeric>

namespace gemel {

GEMEL_API std::size_t smooth_size(std::size_t size) {
  for (size = std::max<std::size_t>(size, 2);; ++size) {
    std::size_t rest = size;
    for (const std::size_t prime : {2, 3, 5}) {
      while (rest % prime == 0) {
        rest /= prime;
      }
    }
    if (rest == 1) {
      return size;
    }
  }
}

// The inverse transform of the power spectrum. Padding to twice the length stops wrap-around.
GEMEL_API std::vector<double> autocovariances(std::vector<double> series) {
  const std::size_t size = series.size();
  const double mean = std::reduce(series.begin(), series.end()) / static_cast<double>(size);
  for (double& x : series) {
    x -= mean;
  }
  series.resize(2 * smooth_size(size));
  Eigen::FFT<double> fft;
  std::vector<std::complex<double>> spectrum;
  fft.fwd(spectrum, series);
  for (auto& z : spectrum) {
    z = std::norm(z) / static_cast<double>(size);
  }
  fft.inv(series, spectrum);
  series.resize(size);
  return series;
}

}  // namespace gemel
#endif
