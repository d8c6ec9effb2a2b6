"""A report as one self-contained page, and its figures. Only `figures` imports matplotlib."""
