// Indexing, assignment, transforms and user functions, in both of stanc's matrix forms.
functions {
  vector centred(vector x) {
    return x - mean(x);
  }
}
data {
  int<lower=1> N;
  array[N] int<lower=1, upper=3> group;
  vector[N] y;
  matrix[N, 2] x;
}
parameters {
  vector[3] a;
  vector<offset=1, multiplier=2>[2] b;
  real<lower=0> sigma;
  real<lower=-1, upper=1> rho;
  simplex[3] share;
  matrix[2, 3] m;
}
transformed parameters {
  vector[N] mu = a[group] + x * b;
}
model {
  vector[3] shifted = a;
  matrix[2, 3] w = m;
  shifted[2 : 3] = shifted[1 : 2] * rho;
  w[1] = w[2] .* shifted';
  w[ : , {3, 1}] = w[ : , 1 : 2];
  profile("priors") {
    a ~ normal(0, 1);
    b ~ normal(1, 2);
    to_vector(m) ~ normal(0, 1);
    sigma ~ gamma(2, 2);
    share ~ dirichlet(rep_vector(2, 3));
  }
  target += -0.01 * sum(square(w)) - 0.01 * sum(square(rho > 0 ? centred(a) : share));
  y ~ normal(mu, sigma);
}
generated quantities {
  real y_new = normal_rng(mu[1], sigma);
}
