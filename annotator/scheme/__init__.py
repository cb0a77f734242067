"""Editing a project's fact types, roles and guidelines. `annotator.schemes` reads them."""
