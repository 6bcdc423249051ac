"""Changes a variant's text as a careful person would: only the lines that must change."""
