"""The hall's side of publishing: it connects outward, and keeps a public server's copy up to date."""
