"""Which reading a passage gets: the built-in reader's if it is sure, or one that is stored beside the report."""
