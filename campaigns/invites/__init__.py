"""Invite links, and joining a campaign by one."""
