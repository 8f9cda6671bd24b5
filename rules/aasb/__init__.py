"""As Above, So Below."""
