"""Daily practice as an adult sets it and sees it."""
