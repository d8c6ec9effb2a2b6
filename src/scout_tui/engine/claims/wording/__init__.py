"""From rulings to reasons, advice and rewrites."""
