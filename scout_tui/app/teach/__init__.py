"""What teaches: help, the inspectors, the map and the guided studies."""
