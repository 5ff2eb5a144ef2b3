"""The stages of a run, wired together. Performs what the layers below decide."""
