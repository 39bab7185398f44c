"""Accounts, entries, debts, deeds and endings. No I/O and no clock."""
