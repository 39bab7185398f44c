"""Fonts, pictures and tunes as text that people can edit, and their compiler."""
