"""Hook specifications, and finding, loading and calling plugins."""
