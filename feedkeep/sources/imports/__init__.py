"""The exports of browsers and reading services."""
