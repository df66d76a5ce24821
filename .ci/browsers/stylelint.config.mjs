// Refuses any property, value or selector that the oldest supported browsers lack.

import project from "./package.json" with { type: "json" };

const features = [
  // We use these on grids only, where they work.
  "properties.align-content.flex_context.start_end",
  "properties.align-self.flex_context.start_end",
  // Without these, the browser's own focus ring, tick-box and printing remain.
  "selectors.focus-visible",
  "properties.accent-color",
  "properties.print-color-adjust",
];
const allow = { features, prefix: true, partialImplementation: true };

export default {
  plugins: ["stylelint-browser-compat"],
  rules: { "plugin/browser-compat": [true, { browserslist: project.browserslist, allow }] },
};
