"""From text to tokens that are linked to the vocabulary and to the evidence's names."""
