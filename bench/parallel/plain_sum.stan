// A multilevel logistic regression, as one sum.
functions {
  real part_lpmf(array[] int y, int first, int last, vector a, real b, vector x, array[] int group) {
    return bernoulli_logit_lupmf(y | a[group[first:last]] + b * x[first:last]);
  }
}
data {
  int<lower=1> N;
  int<lower=1> J;
}
transformed data {
  vector[N] x = sin(linspaced_vector(N, 1, N));
  array[N] int group;
  array[N] int y;
  for (n in 1:N) {
    group[n] = 1 + (n * 31) % J;
    y[n] = x[n] > cos(1.7 * n);
  }
}
parameters {
  vector[J] a;
  real b;
}
model {
  a ~ std_normal();
  target += part_lupmf(y | 1, N, a, b, x, group);
}
