"""Who sits at the table: roles, leaving, removal, and seats handed back to their players."""
