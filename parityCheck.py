#!/usr/bin/env python3
"""Keeps each CPU function and its OpenCL twin in step. See --help and doc/twins.md."""

import sys

from parity.cli import main

if __name__ == "__main__":
    sys.exit(main())
