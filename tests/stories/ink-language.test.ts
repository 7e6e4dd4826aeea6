import highlighter from 'highlight.js/lib/core';
import { expect, test } from 'vitest';
import { ink } from '../../stories/gallery/ink-language.js';

test("ink's structure is highlighted, and its prose is not", () => {
  highlighter.registerLanguage('ink', ink);
  const source = '=== halt ===\nVAR n = 1\nWell - "two" is 2. # speaker: Ann\n* [Go] -> road.end // why';
  const { value } = highlighter.highlight(source, { language: 'ink' });
  const marked = [...value.matchAll(/class="hljs-(\w+)">([^<]*)/g)].map(([, scope, text]) => `${scope} ${text}`);
  expect(marked).toEqual([
    ...['section === halt ===', 'keyword VAR', 'number 1', 'string # speaker: Ann'],
    ...['keyword *', 'keyword [', 'keyword ]', 'title -&gt; road.end', 'comment // why'],
  ]);
});
