"""A view onto OLED pages or 7-segment digits, and sounds onto the buzzer."""
