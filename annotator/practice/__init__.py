"""Practice on sentences that have gold, with feedback and no effect on it."""
