"""The network's messages, and their two encodings."""
