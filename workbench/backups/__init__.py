"""Everything in the database as one file, and back again, on either database. See docs/backups.md.

A backup has the rows under their own keys, by the models of the version that the database was at.
So a new or changed model needs nothing here beyond its migration.

database ─► writing ─► file (layout) ─► restoring, with locks, misfits and sequences ─► database
"""
