// Which lines a view lists. Every count in the report is the length of such a list.
const [LEMMA, SEMPOS, FUNCTOR, WEIGHT] = [0, 1, 2, 3];
const [MISSED, ADDED] = [1, 2];

// The unmatched words of a line, as [word, start, end].
function unmatched(view, line, side) {
  const flat = data.lines[view[view.of]][line][1][explainedBy(view.metric)][side];
  const words = [];
  for (let i = 0; i < flat.length; i += 3) words.push([data.words[flat[i]], flat[i + 1], flat[i + 2]]);
  return words;
}

function lead(view, line) {
  const [a, b] = [view.a, view.b].map((system) => scoreOf(system, view.metric, line));
  return signOf(view.metric) * ((a ?? 0) - (b ?? 0));
}

// Of one kind, and about the same words of the anchor or else of the translation.
function isSameError(f, g) {
  const [place, other] = [f, g].map((own) => `${own.inReference[0] ?? ""} ${own.inSource[0] ?? ""}`.trim());
  return f.kind === g.kind && ((place && place === other) || f.message === g.message);
}

// A filter has a label, and picks findings, words or lines. There is none for a `show` that means nothing.
function filterOf({ show, a, b, of }) {
  const [, name, value] = /^([^:]*):?(.*)$/s.exec(show);
  const ofKind = (f) => !value || f.kind === value;
  const missed = (label, picks) => ({ label, side: MISSED, picksWord: picks });
  switch (name) {
    case "": return { label: `all ${LINE}s`, picksLine: () => true };
    case "any": return { label: "any finding", picksFinding: ofKind };
    case "major":
    case "minor": return { label: `a ${name} ${value && `“${value}” `}finding`, picksFinding: (f) => f.severity === name && ofKind(f) };
    case "only": return b >= 0 && { label: "a finding that the other system lacks", picksFinding: (f) => !findings[of === "b" ? a : b][f.line].some((g) => isSameError(f, g)) };
    case "accepted":
    case "dismissed": return { label: `${name} findings`, picksFinding: (f) => decisions[f.key] === name };
    case "a-wins": return b >= 0 && { label: "A scores better", picksLine: (view, line) => lead(view, line) > 0 };
    case "b-wins": return b >= 0 && { label: "B scores better", picksLine: (view, line) => lead(view, line) < 0 };
    case "missed": return missed(`missed “${value}”`, (word) => word[LEMMA] === value && word[WEIGHT] > 0);
    case "class": return missed(`a missed ${data.glossary.classes[value] ?? value}`, (word) => word[SEMPOS] === value);
    case "functor": return missed(`a missed word in the role ${value}`, (word) => word[FUNCTOR] === value);
    case "added": return { label: `added “${value}”`, side: ADDED, picksWord: (word) => word[LEMMA] === value && word[WEIGHT] > 0 };
    default: return null;
  }
}

const foldedTexts = new Map();
function searchable(lines) {
  if (!foldedTexts.has(lines)) foldedTexts.set(lines, lines.map(folded));
  return foldedTexts.get(lines);
}

const queryOf = (view) => folded(view.search).trim();
const isNamed = (query, line) => query.replace(/^(line |passage |#)/, "") === String(line + 1);

function linesOf(view) {
  const { picksLine, picksFinding, picksWord, side } = filterOf(view);
  const lines = ALL_LINES.filter((line) => {
    if (picksFinding) return findings[view[view.of]][line].some(picksFinding);
    return picksWord ? unmatched(view, line, side).some(([word]) => picksWord(word)) : picksLine(view, line);
  });
  const query = queryOf(view);
  if (!query) return lines;
  const texts = [data.keys, data.sources, ...data.references, data.texts[view.a], data.texts[view.b]].filter(Boolean).map(searchable);
  return lines.filter((line) => isNamed(query, line) || texts.some((folds) => folds[line]?.includes(query)));
}

function sorted(view, lines) {
  const system = view[view.of];
  const merit = (line) => signOf(view.metric) * (scoreOf(system, view.metric, line) ?? signOf(view.metric) * 1000);
  const picked = (line) => findings[system][line].filter(filterOf(view).picksFinding ?? (() => true));
  const keyOf = {
    harm: (line) => merit(line) / 1000 - picked(line).reduce((sum, f) => sum + f.harm * f.confidence, 0),
    sure: (line) => -Math.max(0, ...picked(line).map((f) => f.confidence)),
    worst: merit,
    best: (line) => -merit(line),
    "a-wins": (line) => -lead(view, line),
    "b-wins": (line) => lead(view, line),
    line: (line) => line,
  }[view.sort];
  const [keys, query] = [new Map(lines.map((line) => [line, keyOf(line)])), queryOf(view)];
  return lines.sort((x, y) => isNamed(query, y) - isNamed(query, x) || keys.get(x) - keys.get(y) || x - y);
}

const listing = (changes) => ({ of: "a", search: "", sort: DEFAULTS.sort, ...changes });
const countOf = (changes) => linesOf(changed(listing(changes))).length;

// A number that opens the lines which it counts.
function countLink(changes, wording = String) {
  const view = changed(listing(changes));
  const count = linesOf(view).length;
  const title = `${counted(count)}: ${filterOf(view).label}, ${data.names[view[view.of]]}`;
  if (!count) return html("span", { class: "none" }, wording(count));
  return linkTo(listing(changes), wording(count), "review", { "data-count": count, title });
}
