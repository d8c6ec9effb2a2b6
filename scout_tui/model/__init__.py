"""The app's state, and everything that can be done to it. It knows no terminal."""
