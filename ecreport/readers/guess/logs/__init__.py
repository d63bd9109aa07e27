"""The `--line` templates that logs are offered: `kinds` of line, in `blocks`, as `templates`."""
