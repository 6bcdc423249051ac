"""The rule editor's model. It edits a variant's text, and leaves all other lines as they are."""
