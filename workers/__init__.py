"""Jobs, the queue that hands out their parts, and the fleet that runs them."""
