"""The sources that a workspace follows: listing, changing and reporting on them."""
