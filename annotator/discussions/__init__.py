"""Comment threads and flags on sentences."""
