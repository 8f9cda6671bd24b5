"""Long work, done in the background, whose progress any process can show."""
