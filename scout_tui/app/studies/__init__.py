"""Overlays for whole studies: a sweep, a comparison, and the folder's reports."""
