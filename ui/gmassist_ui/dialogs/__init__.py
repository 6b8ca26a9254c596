"""Windows that open over the dashboard. None blocks, so the game goes on hearing and speaking."""
