"""Which sentence goes to whom, and in which order."""
