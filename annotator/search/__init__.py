"""Finding sentences by their words, trees, facts and roles."""
