"""Rules on readings. Nothing here reads English."""
