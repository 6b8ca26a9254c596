"""The subcommands of the `gmassist` program, one module each."""
