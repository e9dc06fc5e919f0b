"""Scripted dialogues in a declarative language. docs/formats.md describes it."""
