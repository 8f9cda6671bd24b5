"""Random tables in a campaign, and in a narrator's own library."""
