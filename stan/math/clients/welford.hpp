// Running variance and covariance for the samplers' adaptation, by Welford's (1962) update.
#pragma once

#include <stan/math/support/eigen.hpp>

namespace gemel {

// Moments is a vector for variances alone, or a matrix for the covariance.
template <class Moments>
class Welford {
 public:
  explicit Welford(Index size)
      : mean_(size), moments_(size, Moments::IsVectorAtCompileTime ? 1 : size) {
    restart();
  }

  void restart() {
    count_ = 0;
    mean_.setZero();
    moments_.setZero();
  }

  void add_sample(const Eigen::VectorXd& x) {
    const Eigen::VectorXd before = x - mean_;
    mean_ += before / ++count_;
    const Eigen::VectorXd after = x - mean_;
    if constexpr (Moments::IsVectorAtCompileTime) {
      moments_ += after.cwiseProduct(before);
    } else {
      moments_.noalias() += after * before.transpose();
    }
  }

  int num_samples() const { return count_; }
  void sample_mean(Eigen::VectorXd& mean) const { mean = mean_; }

  // With fewer than two samples, these leave their argument as it is.
  void sample_covariance(Moments& estimate) const {
    if (count_ > 1) {
      estimate = moments_ / (count_ - 1.0);
    }
  }
  void sample_variance(Moments& estimate) const { sample_covariance(estimate); }

 private:
  int count_ = 0;
  Eigen::VectorXd mean_;
  Moments moments_;
};

}  // namespace gemel

namespace stan::math {

using welford_var_estimator = gemel::Welford<Eigen::VectorXd>;
using welford_covar_estimator = gemel::Welford<Eigen::MatrixXd>;

}  // namespace stan::math
