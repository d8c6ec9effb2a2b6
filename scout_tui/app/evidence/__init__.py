"""The Evidence tab: a frozen result."""
