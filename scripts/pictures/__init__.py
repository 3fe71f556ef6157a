"""The manual's pictures. Each chapter's module does in a browser what that chapter of the guide says."""
