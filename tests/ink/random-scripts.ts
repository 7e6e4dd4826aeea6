import { createGame, defineSprite } from 'tickstage';

/** A script as a tree, so that it can be edited. Every line and choice has a number of its own in its text. */
type Statement = string | { condition: string; body: Statement[] };
interface Choice {
  sticky: boolean;
  id: number;
  text: string;
  body: Statement[];
  menu?: Choice[];
}
interface Knot {
  name: string;
  sections: { body: Statement[]; menu: Choice[] }[];
  next: string;
}

const KNOTS = ['k0', 'k1', 'k2'];

/** What the scripts put on the stage. */
export const sprites = ['ada', 'ada_glad', 'bo', 'bo_glad', 'sea'].map((name) =>
  defineSprite({ name, image: 'a.png', width: 20, height: 60 }),
);

/** A translation that shows which words it has reached. */
export const marked = (source) =>
  source.replace(/\{[^{}]*\}|[^{}]+/g, (part) => (part[0] === '{' ? part : `«${part}»`));

/** With `editable`, it leaves out what an edit rightly changes in a story's past, such as shuffles and fallbacks. */
export function randomScript(seed: number, editable: boolean) {
  const { random } = createGame({ objects: [], seed });
  const below = (count) => random.int(count - 1);
  const pick = (items) => items[below(items.length)];
  const some = (most, make) => Array.from({ length: below(most + 1) }, make);
  let ids = 0;
  const items = ['red', 'green', 'blue', 'spare'];
  const item = () => pick(['red', 'green', 'blue', 'up', 'down']);
  const list = () => pick(['bag', 'box', 'held', 'Colour']);
  const number = () => pick(['n', 'f', 't', '2', '-3', '0.5', '-2.0', 'RANDOM(1, 9)', 'twice(n)']);

  const who = () => pick(['ada', 'bo']);
  const show = () => `show: ${who()} ${pick(['', 'glad', 'plain'])} ${pick(['', 'at left', 'at 0.7 flipped'])}`;
  const direction = () =>
    `# ${pick([show(), show(), `hide: ${who()}`, 'scene: sea', 'scene: none', 'background: sea'])} ${pick(['', 'over 0', 'over 2'])}`;

  const value = () =>
    pick([
      () => `{${number()} ${pick(['+', '-', '*'])} ${number()}} {7 / (f + 0.0)} {t / 2}`,
      () => `{${list()}} {LIST_COUNT(${list()})}`,
      () => `{LIST_${pick(['ALL', 'INVERT', 'MAX', 'VALUE'])}(${list()})}`,
      () => `{${pick(['', '&', '!'])}a${++ids}|b${ids}|c}`,
      () => `{${pick(KNOTS)}}`,
      () => `{rest()}w {say(${list()})}`,
      () => (editable ? '' : `{~x|y|z} {LIST_RANDOM(${list()})} {TURNS_SINCE(-> ${pick(KNOTS)})}`),
      () => (editable ? '' : `{LIST_ALL(${list()} + slowly(1))} <>`),
      () => '# tag',
      () => `<i>{n}</i><pause> # speaker: ${who()} # portrait: ${who()}_glad`,
      direction,
      direction,
    ])();
  const statement = (depth): Statement =>
    pick([
      ...Array(4).fill(() => `L${++ids} ${value()}`),
      () => `~ ${pick(['n', 'f', 't'])} = ${number()} ${pick(['+', '-', '*'])} ${pick([number(), 'slowly(1)'])}`,
      () => `~ ${list()} ${pick(['+=', '-=', '='])} ${pick([item(), item(), list(), '()'])}`,
      () => `~ empty(${list()})`,
      () => '~ rest()',
      () => `${direction()}\n${pick(['~ rest()', `L${++ids}`])}`,
      () => `-> aside(${list()}) ->`,
      () => `~ way = -> ${pick(KNOTS)}`,
      () =>
        depth > 1 ? '~ n++' : { condition: pick(['n > 0', 'bag', 'true']), body: [`L${++ids}`, ...body(depth + 1)] },
    ])();
  const body = (depth) => some(3, () => statement(depth));
  const choice = (depth, sticky): Choice => ({
    sticky,
    id: ++ids,
    text: pick([`[C${ids}]`, `C${ids}[] said`]),
    body: [`L${++ids}`, ...body(1)],
    menu: depth < 2 && below(4) === 0 ? menu(depth + 1) : undefined,
  });
  const menu = (depth) => [...some(2, () => choice(depth, false)), choice(depth, true)];
  const knots: Knot[] = KNOTS.map((name) => ({
    name,
    sections: Array.from({ length: 1 + below(2) }, () => ({
      body: [`L${++ids}`, ...body(0), ...(below(4) === 0 ? [`<- extra(${list()})`] : [])],
      menu: menu(1),
    })),
    next: pick([...KNOTS, 'way']),
  }));
  const fallback = !editable && below(2) === 0 ? '+ -> k1' : '';

  const [labelled, reworded] = [new Set(), new Set()];
  const contentOf = (each) => JSON.stringify([each.body, each.menu, each.menu?.some((inner) => reworded.has(inner))]);
  const firstContent = new Map();
  // A choice whose text and body both change is a new one, so only one of them does.
  const textOf = (each) => {
    if (!firstContent.has(each)) firstContent.set(each, contentOf(each));
    const rewords = reworded.has(each) && firstContent.get(each) === contentOf(each);
    return rewords ? each.text.replace(/C\d+/, '$& reworded') : each.text;
  };
  const writeBody = (statements) =>
    statements.flatMap((each) =>
      typeof each === 'string' ? each : [`{ ${each.condition}:`, ...writeBody(each.body), '}'],
    );
  const writeMenu = (choices, depth) =>
    choices.flatMap((each) => [
      `${(each.sticky ? '+' : '*').repeat(depth)} ${labelled.has(each) ? `(c${each.id}) ` : ''}${textOf(each)}`,
      ...writeBody(each.body),
      ...(each.menu ? writeMenu(each.menu, depth + 1) : []),
    ]);
  const write = () => `LIST Colour = ${items.map((name) => (name === 'red' ? '(red)' : name)).join(', ')}
    LIST Side = up, down
    VAR bag = ()\nVAR box = (up, red)\nVAR n = 1\nVAR f = 2.0\nVAR way = -> k0\nEXTERNAL rest()
    -> k0
    ${knots
      .flatMap(({ name, sections, next }) => [
        `== ${name}\n~ temp t = 1.0\n~ temp held = ()`,
        ...sections.flatMap((section) => [...writeBody(section.body), ...writeMenu(section.menu, 1), '-']),
        `-> ${next}`,
      ])
      .join('\n')}
    == aside(p)\nAside.\n{LIST_INVERT(p)} lacking.\n->->
    == extra(p)\n* [C0] {LIST_ALL(p)} extra.\n-> k0\n${fallback}
    == function twice(x)\n~ return x * 2
    == function slowly(x)\n~ rest()\n~ return x
    == function say(p)\n~ rest()\nfirst {LIST_ALL(p)}\nsecond
    == function empty(ref p)\n~ p = ()`;

  const menusIn = (choices) => [choices, ...choices.flatMap((each) => (each.menu ? menusIn(each.menu) : []))];
  const menusOf = ({ sections }) => sections.flatMap((section) => menusIn(section.menu));
  const bodiesIn = (statements) => [
    statements,
    ...statements.flatMap((each) => (each.body ? bodiesIn(each.body) : [])),
  ];
  const bodiesOf = (knot) => [...knot.sections, ...menusOf(knot).flat()].flatMap((each) => bodiesIn(each.body));
  const insert = (into, what) => into.splice(below(into.length + 1), 0, what);
  const move = (within) => insert(within, within.splice(below(within.length), 1)[0]);

  /** Makes one edit that leaves the way that was played open. What it adds begins with "New". */
  const edit = (wasPicked: (id: number) => boolean, wasShown: (line: string) => boolean) => {
    const knot = pick(knots);
    const choices = pick(menusOf(knot));
    const [chosen, statements] = [pick(choices), pick(bodiesOf(knot))];
    const line = statements.findIndex((each) => /^L\d+$/.test(each));
    pick([
      () => insert(choices, { sticky: false, id: ++ids, text: `[New${ids}]`, body: [`New${ids} picked`] }),
      () => move(choices),
      () => chosen.sticky || wasPicked(chosen.id) || labelled.has(chosen) || choices.splice(choices.indexOf(chosen), 1),
      () => reworded.add(chosen),
      () => insert(statements, `New${++ids}`),
      () => line < 0 || statements.splice(line, 1, `${statements[line]} reworded`),
      () => line < 0 || statements.length < 2 || wasShown(statements[line]) || statements.splice(line, 1),
      () => line < 0 || statements.splice(line, 1, `${statements[line]}<pause> # voice: v${++ids}`),
      () => insert(items, `item${++ids}`),
      () => move(items),
      () => items.includes('spare') && items.splice(items.indexOf('spare'), 1),
      () => {
        labelled.add(chosen);
        const path = `${knot.name}.c${chosen.id}`;
        insert(pick(knots).sections[0].body, `New${++ids} {${path}} {aside} {TURNS_SINCE(-> ${path})}`);
      },
    ])();
  };
  return { write, edit, below };
}
