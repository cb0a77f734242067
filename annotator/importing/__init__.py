"""Importing corpora and gold: all of an upload, or nothing."""
