"""Keeping play apart from all that is slow.

Threads share one interpreter, so a busy one holds up the rest at their every query. `serve` therefore keeps
its own process for play, and relays every other request to a worker: a process that it starts and watches.
"""
