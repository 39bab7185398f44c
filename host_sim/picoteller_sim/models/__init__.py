"""The unit's parts, modelled from their data sheets. They share no code with the drivers."""
