"""Double-dummy analysis, which needs the optional extra `analysis`."""
