// 50 states, in a loop: a population grows and spreads along a line.
functions {
  vector invade(real t, vector y, real spread, real growth, real capacity) {
    int K = rows(y);
    vector[K] slope;
    for (k in 1 : K) {
      slope[k] = spread * (y[max(k - 1, 1)] - 2 * y[k] + y[min(k + 1, K)])
                 + growth * y[k] * (1 - y[k] / capacity);
    }
    return slope;
  }
}
data {
  int<lower=2> K;
  int<lower=1> N;
  array[N] real ts;
  vector[N] mean_density;
}
transformed data {
  vector[K] start = exp(-linspaced_vector(K, 0, 10));
}
parameters {
  real<lower=0> spread;
  real<lower=0> growth;
  real<lower=0> capacity;
}
model {
  array[N] vector[K] y = ode_rk45(invade, start, 0, ts, spread, growth, capacity);
  [spread, growth, capacity] ~ lognormal(0, 1);
  for (n in 1 : N) {
    mean_density[n] ~ normal(mean(y[n]), 0.1);
  }
}
