"""`python -m microcosm64` is the `microcosm` command."""

from microcosm64.tools.cli.microcosm import main

if __name__ == "__main__":
    main()
