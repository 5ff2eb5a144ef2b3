"""What text from the web may hold that is no text."""

import re

TAG = re.compile(r"</?[A-Za-z][^<>]*>")
# Control characters, and halves of a character, which JSON can spell and neither a file nor lxml takes.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
