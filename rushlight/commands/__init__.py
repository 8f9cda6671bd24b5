"""One module per command, found by its file name (`owner_link.py` is `owner-link`, `import_.py` is `import`).

A command has `HELP`, `add_arguments(parser)` and `run(args) -> int`. One that needs the database calls
`rushlight.cli.open_site()` inside `run`, and imports models only after that.
"""
