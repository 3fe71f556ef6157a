"""HTTP routes. Each module lists its `ENDPOINTS`, and `app.py` lists the modules."""
