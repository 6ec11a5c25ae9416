"""Articles: crawling, reading, cleaning and splitting."""
