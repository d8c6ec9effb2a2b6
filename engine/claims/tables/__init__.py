"""Results tables, read by their layout and by the one convention that explains their cells."""
