"""From claims to rulings. No English here."""
