"""From readings and rulings to English."""
