"use strict";

// Draws error over tolerance against x. Each point is [x, share, input].
function plot(axis, rawPoints, large) {
  const [width, height] = large ? [660, 250] : [150, 26];
  const [left, right, top, bottom] = large ? [56, 20, 24, 46] : [3, 3, 3, 3];
  const points = rawPoints.map(([x, share, input]) => ({ x: +x, share: +share, input }));

  const shape = (tag, attributes, ...children) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children);
    return node;
  };
  const label = `Error over tolerance against ${axis}`;
  const svg = shape("svg", { width, height, role: "img", "aria-label": label });
  const text = (x, y, anchor, words) => svg.append(shape("text", { x, y, "text-anchor": anchor }, words));

  // The exponent is itself compressed, so that 1e-300 and 1e300 leave room for ordinary numbers.
  const magnitude = (x) => Math.asinh(Math.log10(Math.abs(x)) / 2);
  const finite = points.map((p) => p.x).filter(Number.isFinite);
  const least = Math.min(0, ...finite.filter((x) => x !== 0).map(magnitude));
  const place = (x) => (x === 0 ? 0 : Math.sign(x) * (magnitude(x) - least + 0.3));
  const low = finite.length ? Math.min(...finite.map(place)) : 0;
  const span = finite.length ? Math.max(...finite.map(place)) - low || 1 : 1;

  // NaN and the infinities have slots of their own at the ends.
  const special = finite.length < points.length;
  const slot = special ? (large ? 36 : 5) : 0;
  const [first, last] = [left + (large ? 12 : 0), width - right];
  const across = (x) => {
    if (Number.isNaN(x)) return last;
    if (!Number.isFinite(x)) return x < 0 ? first : last - slot;
    return first + slot + ((place(x) - low) / span) * (last - first - 3 * slot);
  };

  // Errors from 1e-8 to 100 of the tolerance, with exact agreement on a line below.
  const up = (share) => {
    const decades = share === 0 ? -9.5 : Math.min(2, Math.max(-8, Math.log10(share)));
    return top + ((2 - decades) / 11.5) * (height - top - bottom);
  };
  const rule = (share, style) => {
    const y = up(share);
    svg.append(shape("line", { x1: left, x2: last, y1: y, y2: y, class: style }));
  };

  rule(1, "limit");
  if (large) {
    const levels = [[0, "equal"], [1e-8, "≤ 1e-8"], [1e-6, "1e-6"], [1e-4, "1e-4"], [0.01, "0.01"], [1, "1"], [100, "≥ 100"]];
    for (const [share, words] of levels) {
      if (share !== 1) rule(share, "");
      text(left - 8, up(share) + 4, "end", words);
    }
    const sizes = ["1", "100", "0.01", "10", "0.1", "1e4", "1e10", "1e-10", "1e100", "1e-100", "1e3", "1e5"];
    const ticks = ["0", ...sizes.flatMap((size) => [size, `-${size}`])]
      .filter((words) => place(+words) >= low && place(+words) <= low + span)
      .map((words) => [+words, words]);
    const taken = [];
    if (special) ticks.unshift([-Infinity, "-∞"], [Infinity, "∞"], [NaN, "NaN"]);
    for (const [x, words] of ticks) {
      if (!Number.isFinite(x) || taken.every((other) => Math.abs(other - across(x)) > 38)) {
        taken.push(across(x));
        text(across(x), height - bottom + 18, "middle", words);
      }
    }
    text(0, 10, "start", "error / tolerance");
    text((left + last) / 2, height - 6, "middle", axis);
  }
  for (const { x, share, input } of points) {
    const dot = { cx: across(x), cy: up(share), r: large ? 3 : 1.3, class: share > 1 ? "differs" : "agrees" };
    svg.append(shape("circle", dot, ...(large ? [shape("title", {}, `${input}: ${share}`)] : [])));
  }
  return svg;
}
