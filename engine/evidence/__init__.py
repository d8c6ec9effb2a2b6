"""Evidence, the narrow waist: per-seed results, with what was compared and how it was set up."""
