"""Text becomes a checked document: reading, layers, the schema and diagnostics."""
