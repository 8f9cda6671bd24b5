"""Making a character: guided, whole in one tap, or typed in from paper."""
