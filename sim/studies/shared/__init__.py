"""What every study is built from."""
