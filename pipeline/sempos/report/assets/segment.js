// One opened segment: marked words, the two t-trees with their links, and the workings.
const [ROW, INDENT, GUTTER] = [21, 14, 70];
const [FEW_NODES, WIDE_SCREEN] = [40, 800];
const LABELS = { ...data.glossary.classes, ...data.glossary.functors, ...data.glossary.lemmas };
const SAME_THING = 0.4;
const ruler = document.createElement("canvas").getContext("2d");

function textWidth(text, font) {
  ruler.font = `${font} system-ui, sans-serif`;
  return ruler.measureText(text).width;
}

function readSide([tokens, nodes], unmatched) {
  return {
    tokens,
    nodes: nodes.map(([lemma, sempos, functor, parent, token, ...gram]) => ({
      lemma, parent, token, children: [], labels: [functor.replace(/_M$/, ""), sempos, lemma],
      tags: [functor, sempos, ...gram].filter(Boolean).join(" "),
      status: sempos ? unmatched : "",
    })),
  };
}

function markedText(label, side) {
  const statuses = new Map(side.nodes.filter((n) => n.status).map((n) => [n.token, n.status]));
  const costs = new Map(side.nodes.map((n) => [n.token, n.cost]));
  const words = side.tokens.map((token, i) => {
    const [word, status] = [token.trimEnd(), statuses.get(i)];
    const cost = costs.get(i) >= 0.5 ? html("sup", {}, `−${costs.get(i).toFixed(1)}`) : "";
    return [status ? html("mark", { class: status, title: status }, word) : word, cost, token.slice(word.length)];
  });
  return html("p", {}, html("span", { class: "label" }, `${label}: `), words);
}

// A node a row, below its parent. Returns the drawing and its right edge.
function outline(side, title, left) {
  const tops = [];
  for (const node of side.nodes) (node.parent === null ? tops : side.nodes[node.parent].children).push(node);
  const group = svg("g", {}, svg("text", { x: left, y: 14, class: "title" }, title));
  let [row, right] = [1, left + 90];
  const stack = tops.reverse().map((node) => [node, left]);
  while (stack.length) {
    const [node, x] = stack.pop();
    const lemma = ({ missing: "−", surplus: "+" }[node.status] ?? "") + node.lemma;
    Object.assign(node, { x, y: 14 + ROW * row++ });
    node.end = x + textWidth(lemma, "bold 13px") + 6 + textWidth(node.tags, "10.5px");
    right = Math.max(right, node.end);
    if (node.parent !== null) {
      const parent = side.nodes[node.parent];
      group.append(svg("path", { class: "edge", d: `M${parent.x + 4} ${parent.y + 4}V${node.y - 4}H${x - 2}` }));
    }
    group.append(svg("text", { x, y: node.y, class: `node ${node.status}` },
      svg("tspan", { class: "lemma" }, lemma), svg("tspan", { class: "tags", dx: 6 }, node.tags)));
    for (const child of [...node.children].reverse()) stack.push([child, x + INDENT]);
  }
  return [group, right];
}

function drawTrees(reference, hypothesis, matches) {
  const [leftTree, middle] = outline(reference, capitalised(ANCHOR), 2);
  const [rightTree, width] = outline(hypothesis, "Translation", middle + GUTTER);
  const links = matches.map(([i, j, similarity = 1]) => {
    const [from, to, half] = [reference.nodes[j], hypothesis.nodes[i], middle + GUTTER / 2];
    const curve = `C${half} ${from.y - 4} ${half} ${to.y - 4} ${middle + GUTTER - 4} ${to.y - 4}`;
    return svg("path", { class: `link ${to.status}`, d: `M${from.end + 4} ${from.y - 4}H${middle + 4}${curve}` },
      svg("title", {}, `${from.lemma} – ${to.lemma}: ${similarity}`));
  });
  const height = ROW * (1 + Math.max(reference.nodes.length, hypothesis.nodes.length)) + 4;
  const label = `The trees of the ${ANCHOR} and the translation, with their matches linked`;
  return html("div", { class: "scrolls", tabindex: 0, role: "region", "aria-label": label },
    svg("svg", { class: "trees", width: width + 6, height }, links, leftTree, rightTree));
}

// The trees of a paragraph, or on a phone, would swamp the page, so they wait to be asked for.
function treesOnDemand(reference, hypothesis, matches) {
  const labels = new Set([...reference.nodes, ...hypothesis.nodes].flatMap((node) => node.labels));
  const legend = [...labels].filter((label) => LABELS[label]).sort().map((label) => `${label}: ${LABELS[label]}`);
  const note = `${legend.join("; ")}. _M: a member of a coordination; neg1: negated; deb, hrt: must, should; poss, perm, fac: can, may; vol: want; other names with #: a mark, or a word that the text only implies.`;
  const trees = html("details", { class: "tree-view" }, html("summary", {}, "Sentence structure"),
    drawTrees(reference, hypothesis, matches), html("p", {}, html("small", {}, note)));
  trees.open = innerWidth >= WIDE_SCREEN && Math.max(reference.nodes.length, hypothesis.nodes.length) <= FEW_NODES;
  return trees;
}

function smallTable(header, rows, meanings = {}) {
  const cells = (row, tag) => row.map((cell, i) =>
    i ? html(tag, {}, String(cell)) : html("th", { class: "name" }, cell, " ", html("small", {}, meanings[cell] ?? "")));
  return html("table", {}, html("thead", {}, html("tr", {}, cells(header, "th"))),
    html("tbody", {}, rows.map((row) => html("tr", {}, cells(row, "td")))));
}

function workings(table, reference, hypothesis, matches) {
  const tables = [];
  if (table[0]?.length === 2) {
    const lost = [...table].sort((x, y) => y[1] - x[1]).map(([term, points]) => [term, points.toFixed(2)]);
    tables.push(smallTable(["Term", "Points lost"], lost, data.glossary.terms));
  } else if (table.length) {
    tables.push(smallTable(["Class", "Matched", "Translation", "Reference"], table, LABELS));
  }
  const similar = matches.filter((match) => match.length > 2).map(([i, j, similarity]) =>
    [`${reference.nodes[j].lemma} – ${hypothesis.nodes[i].lemma}`, similarity.toFixed(2)]);
  if (similar.length) tables.push(smallTable(["Soft match: another word for it", "Similarity, 0 to 1"], similar));
  return tables;
}

function heading(letter, system, line) {
  const score = scoreOf(system, state.metric, line);
  return html("h3", {}, `${letter}: ${data.names[system]} `, score === null ? "is not scored here" : `gets ${score.toFixed(2)} on ${state.metric}`);
}

function countedDetail(line) {
  const [names, values] = data.workings[state.metric];
  const note = state.metric.startsWith("bleu") || /chrf|nist/.test(state.metric) ? "An n-gram is a run of n words or letters." : "";
  return [chosenSystems().map(([letter, system]) => heading(letter, system, line)),
    smallTable(["From", ...chosenSystems().map(([letter]) => letter)],
      names.map((name, i) => [name, ...chosenSystems().map(([, system]) => values[system][line][i])])),
    html("p", {}, small(note))];
}

async function matchedDetail(line) {
  const block = await unpack(`block-${Math.floor(line / data.linesPerBlock)}`);
  const [anchors, systems] = block[line % data.linesPerBlock];
  const legend = html("p", {}, Object.entries({
    matched: "on both sides", similar: "matched by a related word", missing: `only in the ${ANCHOR}`, surplus: "only in the translation",
  }).map(([status, meaning]) => [html("mark", { class: status }, status), small(` ${meaning} `)]),
  state.metric === "sempos-deep" && small("· A raised number is the points lost at that word."));
  return [legend, ...chosenSystems().map(([letter, system]) => {
    const [tree, byMetric] = systems[system];
    const [chosen, credited, table, costs] = byMetric[explainedBy(state.metric)];
    const matches = credited.filter(([, , similarity = 1]) => similarity >= SAME_THING);
    const anchor = readSide(anchors[chosen], "missing");
    const translation = readSide(tree, anchor.nodes.length || ANCHOR === "reference" ? "surplus" : "unlinked");
    for (const [i, j, similarity = 1] of matches) {
      translation.nodes[i].status = anchor.nodes[j].status = similarity < 1 ? "similar" : "matched";
    }
    const nodes = [...translation.nodes, ...anchor.nodes];
    costs.forEach((cost, i) => cost && Object.assign(nodes[i], { cost, tags: `${nodes[i].tags} −${cost.toFixed(1)}` }));
    return [
      heading(letter, system, line),
      markedText(data.references.length > 1 ? `Reference ${chosen + 1}, which scored best` : capitalised(ANCHOR), anchor),
      markedText("Translation", translation),
      html("div", { class: "workings" }, workings(table, anchor, translation, matches), treesOnDemand(anchor, translation, matches)),
    ];
  })];
}

async function segmentDetail(line) {
  const parts = state.metric in data.workings ? countedDetail(line) : await matchedDetail(line);
  return html("div", { class: "detail" }, ...parts);
}
