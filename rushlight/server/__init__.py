"""One uvicorn process: ordinary views on a few threads, and the live route on the event loop."""
