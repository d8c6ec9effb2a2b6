"""Trains and scores the built-in reader on the labelled text in tests/corpus."""
