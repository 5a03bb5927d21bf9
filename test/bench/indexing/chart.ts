// The chart of docs/measurements.md.

const COLOURS = { "rag-rat": "#d9480f", codegraph: "#748496", GitNexus: "#c3cad3" };

export type Bar = { corpus: string; tool: keyof typeof COLOURS; seconds: number };

const [WIDTH, LEFT, LONGEST, TOP, ROW, GAP] = [640, 150, 430, 44, 18, 14];

/** It has a background of its own, so that it reads the same on a dark page. */
export function chart(bars: Bar[]): string {
  const scale = LONGEST / Math.max(...bars.map(({ seconds }) => seconds));
  const shapes: string[] = [];
  let y = TOP;
  for (const [corpus, group] of Map.groupBy(bars, (bar) => bar.corpus)) {
    shapes.push(`<text x="16" y="${y + 11}" font-weight="bold">${corpus}</text>`);
    for (const { tool, seconds } of group) {
      const width = Math.round(seconds * scale);
      shapes.push(
        `<text x="${LEFT - 8}" y="${y + 11}" text-anchor="end">${tool}</text>`,
        `<rect x="${LEFT}" y="${y}" width="${width}" height="${ROW - 4}" fill="${COLOURS[tool]}"/>`,
        `<text x="${LEFT + width + 6}" y="${y + 11}">${seconds.toFixed(1)} s</text>`,
      );
      y += ROW;
    }
    y += GAP;
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y}" font-family="sans-serif" font-size="12" fill="#1f2328">
<title>Wall time of a cold index</title>
<rect width="${WIDTH}" height="${y}" rx="6" fill="#fff"/>
<text x="16" y="26" font-size="14" font-weight="bold">Wall time of a cold index, on ${navigator.hardwareConcurrency} cores</text>
${shapes.join("\n")}
</svg>
`;
}
