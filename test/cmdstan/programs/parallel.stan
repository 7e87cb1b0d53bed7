// One likelihood three ways. `way` 0 is the plain sum.
functions {
  real part_lpdf(array[] real y, int first, int last, vector mu, real sigma, array[] int group) {
    return normal_lupdf(y | mu[group[first:last]], sigma);
  }
  vector job(vector sigma, vector mu, data array[] real y, data array[] int unused) {
    if (mu[1] > 3) {
      reject("mu is too large");
    }
    return [normal_lpdf(y | mu[1], sigma[1])]';
  }
}
data {
  int way;
}
transformed data {
  array[6, 5] real y;
  array[30] int group;
  array[6, 0] int unused;
  for (j in 1:6) {
    for (n in 1:5) {
      y[j, n] = 0.5 * j + sin(j * n);
      group[5 * (j - 1) + n] = j;
    }
  }
}
parameters {
  array[6] vector[1] mu;
  real<lower=0> sigma;
}
model {
  vector[6] means = to_vector(mu[:, 1]);
  if (way == 0) {
    target += normal_lpdf(to_array_1d(y) | means[group], sigma);
  } else if (way == 1) {
    target += reduce_sum(part_lpdf, to_array_1d(y), 1, means, sigma, group);
  } else {
    target += map_rect(job, [sigma]', mu, y, unused);
  }
}
