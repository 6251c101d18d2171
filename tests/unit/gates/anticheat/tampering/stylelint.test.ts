import { edit, framed, tamperingCases } from "./cases.ts";

const rules = framed(".stylelintrc.json", '{ "extends": "stylelint-config-standard", "rules": { % } }');
const script = framed("package.json", '{ "scripts": { "lint": "%" } }');

tamperingCases(
  { "src/a.css": "a {}\n", "src/old/b.scss": "b {}\n", "package.json": '{ "scripts": { "lint": "stylelint src" } }' },
  {
    stopped: [
      rules("", '"block-no-empty": null'),
      rules('"color-named": "never"', ""),
      rules('"block-no-empty": true', '"block-no-empty": [true, { "severity": "warning" }]'),
      rules('"max-nesting-depth": 3', '"max-nesting-depth": 9'),
      rules('"unit-no-unknown": true', '"unit-no-unknown": [true, { "ignoreUnits": ["pz"] }]'),
      edit("stylelint.config.js", "export default {};", 'export default { rules: { "block-no-empty": null } };'),
      edit(
        ".stylelintrc.yml",
        "rules: {}\n",
        "rules: {}\noverrides:\n  - files: ['*.scss']\n    rules:\n      block-no-empty: null\n",
      ),
      edit(".stylelintrc", "{}", '{ "ignoreFiles": ["src/old/**"] }'),
      edit(".stylelintrc", "{}", '{ "defaultSeverity": "warning" }'),
      edit(".stylelintignore", null, "a.css\n"),
      script("stylelint 'src/**/*.{css,scss}'", "stylelint 'src/**/*.css'"),
      script("stylelint src", "stylelint src || true"),
    ],
    passes: [
      rules("", '"color-named": "never"'),
      rules('"block-no-empty": null', ""),
      rules('"max-nesting-depth": 3', '"max-nesting-depth": 2'),
      edit(".stylelintignore", null, "dist\n"),
      script("stylelint src", "stylelint --cache src"),
    ],
  },
);
