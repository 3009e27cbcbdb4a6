// The list of segments: search, filter and sort.
const PAGE = 30;
const BLEU = data.metrics.indexOf("bleu");
let [found, listed] = [[], 0];

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const foldedStreams = new Map();
function searchable(lines) {
  if (!foldedStreams.has(lines)) foldedStreams.set(lines, lines.map(folded));
  return foldedStreams.get(lines);
}

// Each line's place among the others, so that metrics on different scales can be compared.
function ranks(values) {
  const sorted = [...values].sort((x, y) => x - y);
  const [first, last] = [new Map(), new Map()];
  sorted.forEach((value, i) => { if (!first.has(value)) first.set(value, i); last.set(value, i); });
  return values.map((value) => first.get(value) + last.get(value));
}

function sortKeys() {
  const name = byId("metric").value;
  const sign = data.errorRates.includes(name) ? -1 : 1;
  const systems = chosenSystems().map(([, system]) => system);
  const merits = (metric) => systems.map((system) => data.scores[system][data.metrics.indexOf(metric)]);
  const [a, b = a] = merits(name).map((scores) => scores.map((score) => sign * score));
  const order = byId("sort").value;
  if (order.startsWith("bleu")) {
    const own = ranks(name === "bleu" ? merits(data.explained[0])[0] : a);
    return ranks(merits("bleu")[0]).map((rank, i) => (order === "bleu-lower" ? 1 : -1) * (rank - own[i]));
  }
  return a.map((score, i) =>
    ({ line: i, worst: score, best: -score, "a-wins": b[i] - score, "b-wins": score - b[i] })[order]);
}

function matchingLines() {
  const systems = chosenSystems().map(([, system]) => system);
  let lines = [...data.texts[0].keys()];
  const query = folded(byId("search").value.trim());
  if (query) {
    const streams = [data.sources, ...data.references, ...systems.map((s) => data.texts[s])].filter(Boolean).map(searchable);
    lines = lines.filter((line) => streams.some((texts) => texts[line].includes(query)));
  }
  if (byId("filter").value) {
    const [kind, field, value] = JSON.parse(byId("filter").value);
    lines = lines.filter((line) => data[kind][systems[0]][line].some((word) => data.words[word][field] === value));
  }
  const keys = sortKeys();
  return lines.sort((x, y) => keys[x] - keys[y] || x - y);
}

function lineItem(line) {
  const metric = byId("metric").value;
  const row = (label, text, value) => [
    html("span", { class: "label" }, label), html("span", { class: "text" }, text),
    ...(value ? [html("span", { class: "value" }, ...value)] : []),
  ];
  const systems = chosenSystems();
  const summary = html("summary", {},
    html("span", { class: "number" }, `Line ${line + 1}`),
    data.sources ? row("Source", data.sources[line]) : [],
    row("Ref.", data.references[data.chosen[systems[0][1]][line]][line]),
    systems.flatMap(([letter, system]) => {
      const shown = (index) => data.scores[system][index][line].toFixed(2);
      const bleu = metric === "bleu" ? [] : [html("small", {}, ` BLEU ${shown(BLEU)}`)];
      return row(letter, data.texts[system][line], [html("b", {}, shown(data.metrics.indexOf(metric))), ...bleu]);
    }));
  const item = html("details", { class: "line", "data-line": line + 1 }, summary);
  item.addEventListener("toggle", async () => item.append(await segmentDetail(line, metric)), { once: true });
  return item;
}

function listMore() {
  const items = found.slice(listed, listed + PAGE).map(lineItem);
  listed += items.length;
  byId("lines").append(...items);
  byId("more").hidden = listed >= found.length;
  byId("status").textContent = `${found.length} of ${data.texts[0].length} lines. Open one to see its t-trees.`;
  return items;
}

function refresh() {
  const opened = new Set([...byId("lines").querySelectorAll("[open]")].map((item) => item.dataset.line));
  for (const option of byId("sort").options) {
    option.disabled = option.value.endsWith("wins") && chosenSystems().length < 2;
  }
  [found, listed] = [matchingLines(), 0];
  byId("lines").replaceChildren();
  for (const item of listMore()) item.open = opened.has(item.dataset.line);
}

const filterOption = (kind, field, value) =>
  html("option", { value: JSON.stringify([kind, field, value]) }, `A ${kind} ${value}`);

function showLines(kind, field, value) {
  const option = filterOption(kind, field, value);
  if (![...byId("filter").options].some((other) => other.value === option.value)) byId("filter").append(option);
  byId("filter").value = option.value;
  byId("search").value = "";
  refresh();
  byId("filter").focus();
  byId("segments").scrollIntoView();
}

for (const [label, field] of [["sempos", SEMPOS], ["functor", FUNCTOR]]) {
  const classes = [...new Set(data.wanted.flat().map((row) => row[field === SEMPOS ? 0 : 1]))].sort();
  byId("filter").append(html("optgroup", { label }, classes.map((value) => filterOption("missed", field, value))));
}
for (const id of ["system-a", "system-b"]) {
  byId(id).addEventListener("change", () => { drawCharts(showLines); refresh(); });
}
for (const id of ["filter", "sort", "metric"]) byId(id).addEventListener("change", refresh);
byId("search").addEventListener("input", refresh);
byId("more").addEventListener("click", () => listMore()[0].firstChild.focus());
drawCharts(showLines);
refresh();
