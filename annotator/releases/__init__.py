"""Gold frozen under a name: making, comparing and importing releases. docs/releases.md has the format."""
