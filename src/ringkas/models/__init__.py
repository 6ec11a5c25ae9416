"""Checkpoint files, tokenizers and the Keras models."""
