"""The keys' codes. A digit key's code is its digit. In a mask of keys, bit n stands for code n."""

GO = 10
PLUS = 11
MINUS = 12
BANK = 13
PLAYER = 14
BACK = 15

KEY_NAMES = (
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "GO", "PLUS", "MINUS", "BANK", "PLAYER", "BACK",
)  # fmt: skip
