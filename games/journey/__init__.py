"""A child's bus route: every day's play moves the bus, and every fluent fact is a ticket."""
