"""Rules as people work on them: the editor, the page of a rule, and a rule from a correction."""
