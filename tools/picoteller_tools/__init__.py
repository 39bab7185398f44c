"""The picoteller command line."""
