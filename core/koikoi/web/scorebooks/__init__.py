"""The pages of scorebooks."""
