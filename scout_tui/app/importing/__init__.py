"""Importing: choosing files, then saying how to read them."""
