"""The workflow's settings."""
