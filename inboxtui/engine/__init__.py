"""Watching, the pipeline and review: the one place where the parts below meet."""
