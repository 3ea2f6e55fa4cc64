"""The public calls and their results. The command line is a thin layer over them."""
