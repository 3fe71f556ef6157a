"""The room: its tables' devices, calls for the director, the clock, announcements and projectors."""
