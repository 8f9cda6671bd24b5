"""What `settings.py` works out: the data folder, the database, host names, static files and logs."""
