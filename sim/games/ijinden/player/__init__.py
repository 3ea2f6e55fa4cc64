"""The heuristic plays Ijinden as a competent person would."""
