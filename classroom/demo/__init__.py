"""A made-up school, whose games are played by simulated children through the real engines."""
