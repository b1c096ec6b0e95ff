"""Recording a game at the table: what may be entered, and the record that the entries make."""
