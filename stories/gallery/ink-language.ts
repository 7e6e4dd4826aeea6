import type { LanguageFn } from 'highlight.js';

/** Enough of ink's syntax to tell its structure from its prose. */
export const ink: LanguageFn = ({ C_LINE_COMMENT_MODE, C_BLOCK_COMMENT_MODE, QUOTE_STRING_MODE, NUMBER_MODE }) => {
  const code = [QUOTE_STRING_MODE, NUMBER_MODE, C_LINE_COMMENT_MODE];
  return {
    contains: [
      C_LINE_COMMENT_MODE,
      C_BLOCK_COMMENT_MODE,
      { scope: 'section', match: /^[ \t]*=.*$/ },
      { begin: /^[ \t]*(?:~|(?:VAR|CONST|LIST|INCLUDE|EXTERNAL)\b)/, beginScope: 'keyword', end: /$/, contains: code },
      { scope: 'title', match: /(?:->|<-)[ \t]*[\w.]*/ },
      { scope: 'keyword', match: /^(?:[ \t]*(?:[*+]|-(?!>)))+|[{}|[\]]|<>/ },
      { scope: 'string', match: /#[^#\n\]]*/ },
    ],
  };
};
