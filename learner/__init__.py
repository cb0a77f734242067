"""Relearning rules from gold. The method itself is in `learner.engine`."""
