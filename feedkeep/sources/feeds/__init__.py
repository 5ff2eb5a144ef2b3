"""RSS, Atom and JSON Feed, as they really are."""
