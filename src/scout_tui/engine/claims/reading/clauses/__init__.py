"""From phrases to claims, one clause at a time."""
