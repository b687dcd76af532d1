"""Keeping pages up to date: a stream for each, one watcher a process, and polling where streams fail."""
