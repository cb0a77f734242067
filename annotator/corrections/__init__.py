"""One correction for the gold of many sentences, with a preview and an undo."""
