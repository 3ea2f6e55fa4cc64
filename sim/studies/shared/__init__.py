"""Every study is built from these parts."""
