"""Pure functions on text: words, sentences, normalizing and the two input schemes."""
