"""Pure computation: the labs, statistics, evidence and the claim checker."""
