"""Magic's rules and words know nothing of the variant that is played on them."""
