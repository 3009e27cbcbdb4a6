// Text with its findings and the search's hits marked. Offsets count characters, as Python does.
const folded = (text) => text.normalize("NFKD").toLowerCase()
  .replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, "")
  .replace(/["„“”‟«»‚‘’‛‹›ʼ`]/g, "'")
  .replace(/\p{Pd}/gu, "-")
  .replace(/\s+/g, " ");

// The spans of the characters that the query matches.
function hits(characters, query) {
  let text = "";
  const owners = [];
  characters.forEach((character, i) => {
    const letters = folded(character);
    if (letters === " " && text.endsWith(" ")) return;
    text += letters;
    owners.push(...Array(letters.length).fill(i));
  });
  const spans = [];
  for (let at = text.indexOf(query); at >= 0; at = text.indexOf(query, at + query.length)) {
    spans.push([owners[at], owners[at + query.length - 1] + 1]);
  }
  return spans;
}

// Each of `marks` is [start, end, attributes] and, of a finding, its key; the first that covers a character shows.
function markedLine(text, marks = []) {
  const characters = [...text];
  const found = queryOf(state) ? hits(characters, queryOf(state)) : [];
  const spans = marks.filter(([start]) => start !== null);
  const cuts = [...new Set([0, characters.length, ...[...found, ...spans].flatMap((span) => span.slice(0, 2))])];
  return cuts.sort((x, y) => x - y).slice(1).map((end, i) => {
    const covers = ([start, stop]) => start <= cuts[i] && end <= stop;
    let part = characters.slice(cuts[i], end).join("");
    if (found.some(covers)) part = html("mark", { class: "hit" }, part);
    const covering = spans.filter(covers);
    const keys = covering.map((span) => span[3]).filter(Boolean);
    const tied = covering[0]?.[3] && { "data-keys": `|${keys.join("|")}|` };
    return covering.length ? html("mark", { ...covering[0][2], ...tied }, part) : part;
  });
}
