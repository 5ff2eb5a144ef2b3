// `render` replaces this file with the translations for the site's language.

/** @type {Record<string, string>} */
export const strings = {};
