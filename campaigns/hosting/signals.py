from django.dispatch import Signal

# Sent once as the server starts, after migrations and before the first request: the time to sweep leftovers.
serving = Signal()
