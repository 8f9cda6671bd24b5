"""Rolls that a narrator asks for, and contests whose contestants answer one by one."""
