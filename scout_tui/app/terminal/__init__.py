"""Living in a real terminal: its character set, its bytes, and its going away."""
