// Saves what the explore page shows, as CSV or as a picture.

const exploreSave = (() => {
  /** @type {(name: string, content: Blob) => void} */
  function download(name, content) {
    const href = URL.createObjectURL(content);
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /** @type {(text: string) => string} Text that a spreadsheet takes for no formula, as table.Inert makes it. */
  function field(text) {
    const plain = text.replace(/((?:^|[;\t\r\n])[ "]*)(?=[=+\-@＝＋－＠])/g, "$1'");
    return /[",\r\n]/.test(plain) ? `"${plain.replaceAll('"', '""')}"` : plain;
  }

  /** @type {(w: QueryWords, hidden: boolean[]) => void} Figures have all their digits. */
  function csv(w, hidden) {
    const { join } = QueryWords;
    /** @type {(row: QueryRow, p: QueryPlace | undefined) => string} */
    const figure = (row, p) => (!p ? "" : p.value === null ? field(w.cell(row, p).text) : join(" ", p.status === "suspect" ? "suspect" : "", String(p.value)));
    const heads = w.columnHeads().heads.map(({ text, hint }) => field(hint || text));
    const rows = w.table.rows.map((row, i) => {
      const { text, note } = w.rowHead(i);
      return [field(join(" · ", text, note)), ...w.facts(row).map((c) => field(c.text)), ...row.places.map((p) => figure(row, p))];
    });
    const lines = [heads, ...rows].map((fields) => `${fields.filter((_, i) => !hidden[i]).join(",")}\n`);
    download(`${w.q.byMetric ? "metrics" : w.metric.name}.csv`, new Blob(["\uFEFF", ...lines], { type: "text/csv" })); // Excel needs the mark to read UTF-8.
  }

  const look = /^(display|position|top|left|right|bottom|(min-|max-)?width|height|box-sizing|color|opacity|visibility|transform|line-height|letter-spacing|vertical-align|overflow-wrap|dominant-baseline|vector-effect|fill|stroke.*|(row|column)-gap|align-items|justify-content|flex-.*|grid-(template|column|row)-.*|list-style-type|background-(color|image)|font-(family|size|style|weight|variant-numeric)|text-(align|anchor|decoration-line|wrap-mode)|white-space-collapse|(margin|padding)-(top|right|bottom|left)|(-webkit-)?border-(collapse|.*spacing|(top|right|bottom|left)-.*))$/;

  /** @type {(node: Node, properties: string[]) => Node[]} A copy that needs no style sheet, as a page opened from disk cannot read its own. */
  function styledCopy(node, properties) {
    if (!(node instanceof Element)) return [node.cloneNode()];
    const style = getComputedStyle(node);
    if (style.display === "none" || style.clipPath !== "none" || node.matches(".visually-hidden")) return [];
    /** @type {(made: HTMLElement, from: CSSStyleDeclaration) => HTMLElement} The pages' policy forbids setting the attribute. */
    function dressed(made, from) {
      made.style.cssText = `${properties.map((name) => `${name}:${from.getPropertyValue(name)};`).join("")}overflow:visible`;
      return made;
    }
    const [before, after] = ["::before", "::after"].map((part) => {
      const own = getComputedStyle(node, part);
      return own.content.startsWith('"') ? [dressed(element("span", {}, own.content.split('"')[1]), own)] : [];
    });
    const copy = dressed(/** @type {HTMLElement} */ (node.cloneNode()), style);
    copy.append(...before, ...[...node.childNodes].flatMap((child) => styledCopy(child, properties)), ...after);
    return [copy];
  }

  /** @type {(shown: HTMLElement, name: string) => Promise<void>} */
  async function picture(shown, name) {
    const [margin, longestSide] = [16, 16_000];
    shown.classList.add("pictured");
    const [width, height] = [shown.scrollWidth + 2 * margin, shown.scrollHeight + 2 * margin];
    const copy = styledCopy(shown, [...getComputedStyle(shown)].filter((property) => look.test(property)));
    const { backgroundColor } = getComputedStyle(shown);
    shown.classList.remove("pictured");

    const markers = required(".markers defs", SVGElement).cloneNode(true);
    const drawing = svgElement("svg", { width, height }, markers, svgElement("foreignObject", { x: margin, y: margin, width, height }, ...copy));
    const image = element("img", { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(drawing))}` });
    await image.decode();
    const scale = Math.min(2, longestSide / Math.max(width, height));
    const canvas = Object.assign(element("canvas"), { width: width * scale, height: height * scale });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.fillStyle = backgroundColor;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    canvas.toBlob((png) => png && download(`${name}.png`, png));
  }

  return { csv, picture };
})();
