"""`matchups` plays every deck against every other, or every team against every enemy."""
