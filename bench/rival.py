"""Prints the seconds that the interpreter stanli takes for a program's gradient.

python rival.py PROGRAM DATA SECONDS, with a Python that has stanli.
"""

import ctypes
import importlib
import random
import sys
import timeit
from collections.abc import Callable


def best_seconds(call: Callable[[], object], budget: float) -> float:
    """In 20 batches, as gradient_main.cpp does."""
    count = max(1, int(budget / 20 / timeit.timeit(call, number=1)))
    return min(timeit.repeat(call, number=count, repeat=20)) / count


def main(program: str, data: str, seconds: str) -> None:
    stanli = importlib.import_module("stanli")
    model = stanli.Model(program, data)
    source = random.Random(1)
    vector = ctypes.c_double * model.n_unconstrained
    point = vector(*(source.uniform(-0.5, 0.5) for _ in range(model.n_unconstrained)))
    model.log_prob_grad(point)  # which raises if the point is rejected

    # The C entry point, less an empty call, so that Python's own cost is not counted.
    library, handle = stanli._lib, model._m
    arguments = (handle, point, ctypes.byref(ctypes.c_double()), vector())
    whole = best_seconds(lambda: library.stanli_grad(*arguments), float(seconds))
    print(whole - best_seconds(lambda: library.stanli_n_unconstrained(handle), 0.01))


if __name__ == "__main__":
    main(*sys.argv[1:])
