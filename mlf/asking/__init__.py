"""Answer extraction: a question becomes a fact pattern, and a sentence's facts give its answers."""
