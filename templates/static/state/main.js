import "./journal.js";
