import os

# `make drills` tries every combination, at full length. `make test` takes a sample of the slower ones.
THOROUGH = bool(os.environ.get("DRILLS"))
