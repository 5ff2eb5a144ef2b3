import "../state/store.js";
