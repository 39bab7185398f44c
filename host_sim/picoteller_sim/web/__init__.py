"""The simulator's page and its server. The page works keys and cards, and only reads the books."""
