"""The command line: a file for each heading of `--help`. Each command asks the `Table`."""
