"""From words to readings. Nothing here judges."""
