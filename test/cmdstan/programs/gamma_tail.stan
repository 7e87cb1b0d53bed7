// gamma_lcdf at a point, as a scalar and as the mean over a vector of copies.
data {
  int<lower=0, upper=1> vectorised;
}
parameters {
  real y;
  real shape;
  real rate;
}
model {
  if (vectorised) {
    target += gamma_lcdf(rep_vector(y, 7) | shape, rate) / 7;
  } else {
    target += gamma_lcdf(y | shape, rate);
  }
}
