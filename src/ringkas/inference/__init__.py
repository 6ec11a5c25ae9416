"""Summaries from trained models."""
