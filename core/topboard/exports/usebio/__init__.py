"""Writing USEBIO."""
