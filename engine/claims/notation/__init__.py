"""Readings: what a sentence asserts, as typed values and as text."""
