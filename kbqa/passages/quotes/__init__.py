"""Finds a quoted passage in the texts of works, word by word."""
