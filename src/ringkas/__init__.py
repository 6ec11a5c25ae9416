"""Indonesian news summarization, from raw HTML to honest scores."""
