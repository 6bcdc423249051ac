"""The English wording of rules, shared by rule sheets, `diff`, the tables and the scorebook."""
