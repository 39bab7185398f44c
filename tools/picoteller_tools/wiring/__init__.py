"""From a board to what its builder needs: a picture, a pin table and a parts list."""
