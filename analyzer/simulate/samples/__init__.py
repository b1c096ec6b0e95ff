"""Makes the files in `sample_logs`: `python -m analyzer.simulate.samples sample_logs`."""
