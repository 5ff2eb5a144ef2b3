import "../state/storage.js";
