// One state holds the whole view. It lives in the address, so Back, reloading and links all keep it.
const PAGE = 20;
const [first, second] = ranked(data.metrics[0]);
const DEFAULTS = {
  a: first, b: second ?? -1, metric: data.metrics[0], show: "", of: "a", sort: "harm", search: "", page: 1, open: 0,
  rank: "telling", at: "",
};
const SECTIONS = ["verdict", "ranking", "errors", "review", "words"];
const RANKS = { telling: "that tell most", often: "of the most lines" };
const SORTS = {
  harm: "findings, most harm first",
  sure: "findings, surest first",
  worst: "score, worst first",
  best: "score, best first",
  "a-wins": "A’s lead over B",
  "b-wins": "B’s lead over A",
  line: "number",
};
let state = DEFAULTS;

function stateOf(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const read = Object.fromEntries(Object.entries(DEFAULTS).map(([name, usual]) => {
    const text = fields.get(name);
    if (text === null) return [name, usual];
    return [name, typeof usual === "string" ? text : Number.isInteger(Number(text)) ? Number(text) : usual];
  }));
  if (!(read.a in data.names)) read.a = DEFAULTS.a;
  if (!(read.b in data.names) || read.b === read.a) read.b = -1;
  if (!data.metrics.includes(read.metric)) read.metric = DEFAULTS.metric;
  if (read.of !== "b" || read.b < 0) read.of = "a";
  if (!Object.hasOwn(SORTS, read.sort) || (read.sort.endsWith("wins") && read.b < 0)) read.sort = DEFAULTS.sort;
  if (!Object.hasOwn(RANKS, read.rank)) read.rank = DEFAULTS.rank;
  if (!SECTIONS.includes(read.at)) read.at = "";
  if (!filterOf(read)) read.show = "";
  return read;
}

// Another list starts at its first page, and choosing the other's system swaps the two.
function changed(changes) {
  const isNewList = ["show", "of", "sort", "search"].some((name) => name in changes);
  const next = { ...state, ...(isNewList ? { page: 1, open: 0, at: "review" } : {}), ...changes };
  if (next.a === next.b) Object.assign(next, "a" in changes ? { b: state.a } : { a: state.b < 0 ? DEFAULTS.a : state.b });
  return next;
}

function addressOf(view) {
  const fields = Object.entries(view).filter(([name, value]) => value !== DEFAULTS[name]);
  return `#${new URLSearchParams(fields)}`;
}

function go(changes, { isNewStep = true } = {}) {
  const address = addressOf(changed(changes));
  if (address !== (location.hash || "#")) history[isNewStep ? "pushState" : "replaceState"](null, "", address);
  return render();
}

// A link to another view, which then brings `section` into sight.
function linkTo(changes, text, section, attributes = {}) {
  const link = html("a", { href: addressOf(changed({ ...changes, at: section })), ...attributes }, text);
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go({ ...changes, at: section });
    showSection(section);
  });
  return link;
}

function showSection(id) {
  byId(id).focus({ preventScroll: true });
  byId(id).scrollIntoView();
}

// The systems on show, as [letter, index].
const chosenSystems = () => [["A", state.a], ["B", state.b]].filter(([, system]) => system >= 0);
// Words and trees come from the chosen metric or, if it matches no words, from the first that does.
const explainedBy = (metric) => Math.max(0, data.explained.indexOf(metric));
