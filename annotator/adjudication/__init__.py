"""A curator's view of the rounds whose entries differ: merged, with only the differences to decide."""
