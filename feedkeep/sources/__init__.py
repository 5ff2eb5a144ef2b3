"""Where items come from: feeds, subscription lists, exports and other kinds of source."""
