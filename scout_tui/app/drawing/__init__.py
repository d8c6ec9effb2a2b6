"""Data as lines of styled text. Nothing here is a widget."""
