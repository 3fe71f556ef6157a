"""File formats. Readers take bytes and writers give bytes; callers do the I/O."""
