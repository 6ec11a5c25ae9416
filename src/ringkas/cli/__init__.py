"""The `ringkas` command."""
