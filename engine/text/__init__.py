"""Numbers, lists and tables as text. It knows nothing of studies."""
