"""Boards and editions: read, checked and compiled for the unit."""
