"""Reaching the database cheaply, and taking its write lock."""
