"""Ability text to ability trees, and back."""
