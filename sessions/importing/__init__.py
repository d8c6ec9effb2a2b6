"""A user's own results: files -> sheets -> a layout of each -> traces -> runs -> a session."""
