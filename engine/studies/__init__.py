"""Running a lab, freezing a round of it, and running it again."""
