"""Adventures on a Dime."""
