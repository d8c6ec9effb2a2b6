"""The report: its text, the file beside it, and its verdicts."""
