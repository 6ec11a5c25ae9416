"""What keeps a job from repeating work or serving stale work."""
