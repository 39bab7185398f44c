"""Runs the firmware on a desktop: chip models, targets, scenarios and the page."""
