"""What is printed on a 4x4 keypad, and which key each legend stands for."""

KEYPAD_ROWS = ("123A", "456B", "789C", "*0#D")
KEY_OF_LEGEND = {"A": "GO", "B": "BANK", "C": "PLAYER", "D": "BACK", "*": "MINUS", "#": "PLUS"}
