"""The archive on disk: article files, identity, versions, images and git."""
