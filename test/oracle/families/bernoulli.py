"""The Bernoulli family."""

import mpmath as mp

from oracle.reference import log_uniform, reference, signed, tails

reference(
    "bernoulli_lpmf",
    lambda n, p: mp.log(p) if n else mp.log1p(-p),
    lambda r: [r.randint(0, 1), r.choice([r.random(), log_uniform(r, 1e-100, 1)])],
    [[0, 0.5]],
    digits=300,
)
reference(
    "bernoulli_logit_lpmf",
    lambda n, x: -mp.log1p(mp.exp(-x if n else x)),
    lambda r: [r.randint(0, 1), signed(r, 1e-20, 700)],
    [[0, 0.0], [1, 0.0]],
    digits=700,
)
tails(
    "bernoulli",
    lambda n, p: 1 - p,
    lambda n, p: p,
    lambda r: [0, r.choice([r.random(), log_uniform(r, 1e-100, 1), 1 - log_uniform(r, 1e-15, 1)])],
    digits=300,
)
