"""Owners' editions: written out for a spreadsheet, and printed as they were understood."""
