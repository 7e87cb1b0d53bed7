// Each kind of argument that stanc sends to the device: members, and parts of them in a loop.
data {
  int<lower=1> N;
}
transformed data {
  matrix[N, 2] x = append_col(sin(linspaced_vector(N, 1, N)), cos(linspaced_vector(N, 1, N)));
  array[N] int flags;
  array[2, N] int counts;
  array[2] vector[N] y = {x[ : , 1] * 2, x[ : , 2] - 1};
  for (n in 1:N) {
    flags[n] = n % 3 % 2;
    counts[ : , n] = {1 + n % 3, 1 + n * n % 3};
  }
}
parameters {
  real alpha;
  vector[2] beta;
  ordered[2] cuts;
  matrix[2, 2] weights;
  real<lower=0> sigma;
}
model {
  flags ~ bernoulli_logit_glm(x, alpha, beta);
  for (i in 1:2) {
    counts[i] ~ poisson_log(alpha + y[i]);
    counts[i] ~ binomial_logit_glm(rep_array(3, N), x[i], y[i], beta);
    counts[i] ~ ordered_logistic_glm(x, beta, cuts);
    counts[i] ~ categorical_logit_glm(x, append_row(beta, 0), append_col(weights, cuts));
    y[i] ~ normal_id_glm(x, alpha, beta, sigma);
    x[i] ~ normal(beta, sigma);
  }
}
