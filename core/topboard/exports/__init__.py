"""The files that Topboard writes. Each is made from a `Report`, which holds only what its audience may know."""
