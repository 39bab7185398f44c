"""A seeded monkey at the keys, an independent check of the money, and small reproductions."""
