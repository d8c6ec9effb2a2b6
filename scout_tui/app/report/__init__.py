"""The Report tab: the editor and its verdicts."""
