"""A player's own choices of how the game looks and sounds: the page "My look"."""
