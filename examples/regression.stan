// Logistic regression on simulated data. regression.cpp is the same model in C++.
transformed data {
  int N = 500;
  vector[3] true_beta = [1.0, -0.5, 0.0]';
  matrix[N, 3] x;
  array[N] int y;
  for (n in 1 : N) {
    for (k in 1 : 3) {
      x[n, k] = sin(n * (0.37 + 0.29 * k));
    }
    y[n] = 0.618034 * n - floor(0.618034 * n) < inv_logit(0.3 + x[n] * true_beta);
  }
}
parameters {
  real alpha;
  vector[3] beta;
}
model {
  alpha ~ normal(0, 2);
  beta ~ normal(0, 2);
  y ~ bernoulli_logit_glm(x, alpha, beta);
}
