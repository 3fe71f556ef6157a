"""Commands on their way in, and verdicts and pages on their way out."""
