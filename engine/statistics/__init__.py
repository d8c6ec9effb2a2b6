"""Intervals and tests over seeds: pure functions of arrays."""
