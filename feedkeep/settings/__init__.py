"""Typed settings, read from `site_config.yaml`."""
