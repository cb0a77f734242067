"""The REST API for corpora, rule sets and exports. That of the review page is in `annotator.review`."""
