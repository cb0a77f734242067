"""A whole project as one file, and back again. docs/releases.md has the format.

tables ─► rows ─► exporting ─► file ─► (upgrading) ─► importing ─► loading, with people and columns
"""
