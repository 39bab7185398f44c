"""A game on paper: every entry with the balances after it, as a web page or as CSV."""
