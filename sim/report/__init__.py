"""From answers to what people read: terminal output and spreadsheets."""
