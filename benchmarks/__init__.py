"""Topboard measured beside baselines. `scripts/bench` runs them; `docs/performance.md` gives the figures."""
