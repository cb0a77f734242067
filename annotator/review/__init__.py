"""The review page and its API: one sentence, one task, and what a person makes of the suggestion."""
