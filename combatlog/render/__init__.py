"""Events and state into text, JSON, Markdown and HTML. No rule is applied here."""
