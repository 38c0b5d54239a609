"""`python -m solver_fca` is the `solver-fca` command."""

from solver_fca.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
