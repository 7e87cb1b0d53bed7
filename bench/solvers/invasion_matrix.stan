// 50 states, vectorised: a population grows and spreads through a dense network.
functions {
  vector invade(real t, vector y, data matrix flow, real spread, real growth, real capacity) {
    return spread * (flow * y) + growth * y .* (1 - y / capacity);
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
  matrix[K, K] flow;
  for (j in 1 : K) {
    for (i in 1 : K) {
      flow[i, j] = exp(-abs(i - j));
    }
    flow[j, j] -= sum(flow[ : , j]);
  }
}
parameters {
  real<lower=0> spread;
  real<lower=0> growth;
  real<lower=0> capacity;
}
model {
  array[N] vector[K] y = ode_rk45(invade, start, 0, ts, flow, spread, growth, capacity);
  [spread, growth, capacity] ~ lognormal(0, 1);
  for (n in 1 : N) {
    mean_density[n] ~ normal(mean(y[n]), 0.1);
  }
}
