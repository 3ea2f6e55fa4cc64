"""This package shows a view in a terminal, a notebook, a page or a workbook. It knows no study."""
