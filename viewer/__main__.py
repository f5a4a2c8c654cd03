"""Lets `python -m burrwood.viewer` stand for the `burrwood` command."""

from burrwood.viewer.cli.main import main

raise SystemExit(main())
