"""`python -m sim`, for where the `tenbin` script is not on the path."""

from sim.cli import main

if __name__ == "__main__":
    main()
