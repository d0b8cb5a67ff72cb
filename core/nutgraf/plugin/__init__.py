"""The plugin system: hook specifications, discovery, options, and checks on what hooks return."""
