"""Evidence in words and tables, the same wherever it is shown."""
