"""A small model-labelled project to try everything on."""
