// The embedded data, and helpers that only ever insert it as text.
const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(2).filter((child) => child !== null && child !== false));
  return node;
}
const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

async function unpack(id) {
  const binary = atob(byId(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

const data = await unpack("index");
// What a saved copy brings with it: its view and its decisions.
const saved = JSON.parse(decodeURIComponent(byId("saved").textContent) || "{}");
const LINE = document.body.dataset.line;
const ANCHOR = data.references.length ? "reference" : "source";
const ALL_LINES = [...data.texts[0].keys()];

const counted = (count, noun = LINE) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const small = (...children) => html("small", {}, ...children);
const replace = (id, ...children) => byId(id).replaceChildren(...html("div", {}, ...children).childNodes);

const findings = data.lines.map((lines, system) => lines.map(([found], line) => found.map(
  ([kind, severity, confidence, message, harm, reference, span, inReference, inSource], number) =>
    ({ key: `${system} ${line} ${number}`, system, line, kind, severity, confidence, message, harm, reference, span, inReference, inSource }))));

const signOf = (metric) => (data.errorRates.includes(metric) ? -1 : 1);
const totalOf = (system, metric) => data.totals[system][data.metrics.indexOf(metric)];
// A line that no reference has gets null.
const scoreOf = (system, metric, line) => data.scores[system][data.metrics.indexOf(metric)][line];
const ranked = (metric) =>
  [...data.names.keys()].sort((x, y) => signOf(metric) * (totalOf(y, metric)[0] - totalOf(x, metric)[0]));
