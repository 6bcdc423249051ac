"""The rule editor's controls, as plain data made from the schemas."""
