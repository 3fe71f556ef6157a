"""HTTP routes. Each module lists its `ENDPOINTS`."""
