"""Things to print and cut out: bank-card faces, key labels and deed-sticker labels."""
