"""Topboard measured beside baselines. `scripts/bench` runs them; `docs/reference/performance.md` gives the figures."""
