#!/usr/bin/env python3
"""Run combatlog from a checkout: `python cli.py demo`. Its dependencies must be installed."""

import sys
from pathlib import Path

import combatlog

# A clone made without symlinks has `engine` and `migrations` only at the top level.
combatlog.__path__.append(str(Path(__file__).parent))

if __name__ == "__main__":
    from combatlog.commands.main import main

    sys.exit(main())
