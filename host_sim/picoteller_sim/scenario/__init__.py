"""Scenario files: read, checked, and played on a target."""
