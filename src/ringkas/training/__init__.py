"""Records, batches, the fit loop and tuning."""
