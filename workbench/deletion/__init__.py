"""Deleting corpora and projects.

    in use ──delete──► deleted ──erase──► erasing ──job──► gone
       ▲──────restore─────┘

Deleting and restoring change one row. Only a person starts the erasing, which the pages call
"delete for good".
"""
