"""A terminal lab for evaluating learning algorithms fairly."""
