"""Alignment records, restoring the input from them, and word links."""
