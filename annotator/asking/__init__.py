"""Asking a project's sentences a question."""
