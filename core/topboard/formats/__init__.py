"""Reading the files that clubs have. Readers take bytes; callers do the I/O."""
