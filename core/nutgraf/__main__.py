from nutgraf.cli.main import main

raise SystemExit(main())
