"""Making a workspace, its Actions workflow, and keeping clones in step."""
