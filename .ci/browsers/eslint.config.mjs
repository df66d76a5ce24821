// Refuses any syntax, built-in or browser feature that the oldest supported browsers lack.

import mdn from "@mdn/browser-compat-data" with { type: "json" };
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import project from "./package.json" with { type: "json" };

const OLDEST = project.browserslist.map((one) => one.replace("ios_saf", "safari_ios").split(/[ -]/));

function isSupported({ support }) {
  return OLDEST.every(([browser, version]) =>
    [support[browser]].flat().some((one) => parseFloat(String(one.version_added).replace("≤", "")) <= version),
  );
}

// The plugin misses static methods, such as `AbortSignal.timeout`.
const missingStatics = Object.entries(mdn.api).flatMap(([object, members]) =>
  Object.entries(members)
    .filter(([name, member]) => name.endsWith("_static") && !isSupported(member.__compat))
    .map(([name]) => ({ object, property: name.replace("_static", "") })),
);
// Without types, these take every array's `map` and `filter` for an iterator's.
const iteratorRules = Object.keys(es.rules).filter((rule) => rule.startsWith("no-iterator"));

export default [
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2021"],
  {
    languageOptions: { ecmaVersion: 2021, sourceType: "module" },
    settings: {
      browsers: project.browserslist,
      polyfills: ["navigator.userActivation", "navigator.vibrate"], // the page checks for these
      ignoreConditionalChecks: true,
      "es-x": { aggressive: true },
    },
    rules: {
      "no-restricted-properties": ["error", ...missingStatics],
      ...Object.fromEntries(iteratorRules.map((rule) => [`es-x/${rule}`, "off"])),
    },
  },
];
