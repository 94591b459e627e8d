import js from "@eslint/js";
import globals from "globals";

// The player runs in Safari 16.4, Firefox 115 and Chrome 111. TypeScript holds the language to
// that; these are the parts of the DOM that it would let through.
const TOO_NEW = ["reset", "ariaPressed", "ariaExpanded", "showPopover", "checkVisibility"];

export default [
  js.configs.recommended,
  {
    files: ["player/web/**", "ui/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...TOO_NEW.map((property) => ({ property, message: "Older browsers lack it." })),
      ],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
