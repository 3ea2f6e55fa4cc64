"""The rules and words of Magic, which know nothing of the variant that is played on them."""
