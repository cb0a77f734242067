"""Labels semantic roles from the nearest sub-trees by tree edit distance."""
