"""The screens: keys and cards in, a view and ledger entries out."""
