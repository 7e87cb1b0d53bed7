"""Gemel's development tools."""
