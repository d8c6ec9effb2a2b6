"""A user's own results, from delimited text: files -> sheets -> observations -> runs."""
