"""Benchmarks against Stan Math."""
