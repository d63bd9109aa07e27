"""The checklist in words. Every report ends with it, after the methods."""
