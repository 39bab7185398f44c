"""Power cuts at every flash write of a scenario, and what each one leaves behind."""
