"""What people see: the table, rule sheets, diagnostics and reports."""
