"""Corpora, annotations, gold, and the rule sets and suggestions in use."""
