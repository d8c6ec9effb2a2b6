"""The Sessions tab: the saved files."""
