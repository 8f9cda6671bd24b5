"""Markdown pages, with links, secret passages and a history."""
