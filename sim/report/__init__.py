"""Tables to terminal output, plots and HTML."""
