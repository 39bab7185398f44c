"""Runs a unit's own hardware test over USB, and repeats its screens on the computer."""
