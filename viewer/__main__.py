from burrwood.viewer.terminal.cli import main

raise SystemExit(main())
