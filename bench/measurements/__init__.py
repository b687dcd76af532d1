"""One module a measurement. Its `measure()` returns a dict that JSON can hold.

It runs in a process of its own, with Django set up on an empty, migrated scratch database.
The environment names that database, so a server that it starts uses it too.
"""
