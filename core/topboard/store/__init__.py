"""Durable streams behind one narrow interface."""
