// The verdict, the ranking and the table of errors.
const SEVERITIES = ["major", "minor"];
const KINDS = Object.keys(data.glossary.kinds).filter((kind) => findings.some((lines) => lines.some((found) => found.some((f) => f.kind === kind))));
const TELLING_KINDS = 3;
const letterOf = (system) => chosenSystems().find(([, other]) => other === system)?.[0];
const named = (letter) => html("b", {}, data.names[state[letter]]);
const shownP = (p) => (p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`);

function bothCounts(what, show) {
  const [a, b] = chosenSystems().map(([letter]) => countLink({ show, of: letter.toLowerCase() }, counted));
  return html("li", {}, ...what, ": ", a, " of ", named("a"), ...(state.b < 0 ? [] : [", ", b, " of ", named("b")]), ".");
}

function drawVerdict() {
  const metric = data.metrics.indexOf(state.metric);
  const isPair = state.b >= 0;
  replace("sentence", isPair
    ? data.verdicts[metric][state.a][state.b]
    : `${data.names[state.a]} scores ${totalOf(state.a, state.metric)[0].toFixed(2)} on ${state.metric}.`);
  const meaning = data.glossary.metrics[state.metric];
  replace("method", meaning ? `${state.metric} measures ${meaning}. ` : "",
    isPair ? `p is how often chance alone would give such a gap; under ${data.level}, the gap is taken for real.` : "");
  const weight = (kind) => {
    const [a, b] = ["a", "b"].map((of) => (of === "b" && !isPair ? 0 : countOf({ show: `major:${kind}`, of })));
    return Math.abs(a - b);
  };
  const kinds = KINDS.map((kind) => [kind, weight(kind)]).filter(([, gap]) => gap).sort((x, y) => y[1] - x[1]);
  const wins = (side) => [named(side), " scores better on ", countLink({ show: `${side}-wins`, sort: `${side}-wins` }, counted)];
  replace("reasons",
    isPair && html("li", {}, wins("a"), ", and ", wins("b"), "."),
    bothCounts(["With a major finding"], "major"),
    kinds.slice(0, TELLING_KINDS).map(([kind]) => bothCounts([`With a major “${kind}” finding `, small(`(${data.glossary.kinds[kind]})`)], `major:${kind}`)));
}

function againstA(system) {
  if (system === state.a) return "";
  const p = data.pValues[data.metrics.indexOf(state.metric)][state.a][system];
  const gap = signOf(state.metric) * (totalOf(system, state.metric)[0] - totalOf(state.a, state.metric)[0]);
  const word = p >= data.level ? "not clear" : gap > 0 ? "better" : "worse";
  return [linkTo({ b: system }, word, "verdict", { title: `Compare with ${data.names[system]}` }), small(shownP(p))];
}

function drawRanking() {
  const metricClass = (metric) => (metric === state.metric ? "chosen" : "wide");
  const head = (attributes, title, note) => html("th", { scope: "col", ...attributes }, title, small(note));
  const hasOthers = data.names.length > 1;
  byId("scores").tHead.replaceChildren(html("tr", {},
    head({ class: "name" }, "System", ""),
    data.metrics.map((metric) => head({ class: metricClass(metric) }, linkTo({ metric }, metric, "ranking"),
      html("span", { class: "wide" }, data.glossary.metrics[metric] ?? ""))),
    hasOthers && [head({}, "Cluster", ""), head({}, "Against A", "")],
    SEVERITIES.map((severity) => head({}, capitalised(severity), `${LINE}s`)),
    head({ class: "wide" }, "Length", `words, over the ${ANCHOR}’s`)));
  const clusterOf = (system) => data.clusters[system][data.metrics.indexOf(state.metric)];
  const opens = (order, rank) => rank > 0 && clusterOf(order[rank]) !== clusterOf(order[rank - 1]);
  byId("scores").tBodies[0].replaceChildren(...ranked(state.metric).map((system, rank, order) =>
    html("tr", { "data-system": system, class: `${letterOf(system) ? "on-show" : ""}${opens(order, rank) ? " opens-cluster" : ""}` },
      html("th", { scope: "row", class: "name" }, `${rank + 1}. `,
        linkTo({ a: system }, data.names[system], "verdict", { title: "Make it system A" }),
        letterOf(system) ? [" ", html("b", { class: "letter" }, letterOf(system))] : null),
      data.metrics.map((metric) => {
        const [score, low, high] = totalOf(system, metric).map((value) => value.toFixed(2));
        return html("td", { class: metricClass(metric) }, score, small(`${low}–${high}`));
      }),
      hasOthers && [html("td", { class: "cluster" }, String(clusterOf(system))), html("td", {}, againstA(system))],
      SEVERITIES.map((show) => html("td", {}, countLink(system === state.b ? { show, of: "b" } : { show, a: system }))),
      html("td", { class: "wide" }, data.lengths[system].toFixed(2)))));
}

function drawErrors() {
  const sides = chosenSystems().map(([letter]) => letter.toLowerCase());
  byId("kinds").tHead.replaceChildren(
    html("tr", {}, html("th", { scope: "col", class: "name", rowspan: 2 }, "Kind"),
      chosenSystems().map(([letter, system]) => html("th", { scope: "colgroup", colspan: 2 }, `${letter}: ${data.names[system]}`))),
    html("tr", {}, sides.map(() => SEVERITIES.map((severity) => html("th", { scope: "col" }, severity)))));
  const kinds = KINDS.filter((kind) => sides.some((of) => countOf({ show: `any:${kind}`, of })));
  byId("kinds").tBodies[0].replaceChildren(...["", ...kinds].map((kind) =>
    html("tr", { "data-kind": kind },
      html("th", { scope: "row", class: "name" }, kind || "any kind", small(data.glossary.kinds[kind] ?? "")),
      sides.map((of) => SEVERITIES.map((severity) => html("td", {}, countLink({ show: kind ? `${severity}:${kind}` : severity, of })))))));
}
