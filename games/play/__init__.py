"""Playing at stored tables: opening them, acting at them, and what each seat is shown."""
