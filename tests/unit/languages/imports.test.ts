import { describe, expect, it } from "vitest";
import { importedFiles, importsIn, reachedFiles } from "../../../src/languages/imports.ts";
import { treeOf } from "../../support/judge.ts";

describe("imports", () => {
  it.each([
    [
      "a.ts",
      'import a, { type B, c as d } from "x";\n// import "no";\nimport * as e from \'y\'\nconst { f: g } = require("z");\nconst s = `\nimport "no"`;\nexport * from "w";\nimport type { T } from "t"',
      ["1 x default:a B:B c:d", "3 y *:e", "4 z f:g", "7 w *:*", "8 t T:T"],
    ],
    [
      "a.py",
      '"""\nimport no\n"""\nimport a.b as c, d\nfrom ..e import (f as g,  # why\n  h)\n',
      ["4 a.b *:c", "4 d *:d", "5 ..e f:g h:h"],
    ],
    [
      "a.go",
      'package a\nimport (\n\t"fmt"\n\tm "x.io/y/v2"\n)\nimport "x.io/z/v2"',
      ["3 fmt *:fmt", "4 x.io/y/v2 *:m", "6 x.io/z/v2 *:z"],
    ],
    [
      "a.rs",
      "mod a;\nuse crate::b::{self, c::{D as E}, *};",
      ["1 self::a *:a", "2 crate b:b", "2 crate::b::c D:E", "2 crate::b *:*"],
    ],
    ["a.rb", "require 'a'\n# require 'no'\nrequire_relative \"b\"", ["1 a", "3 ./b"]],
    ["A.java", "import a.B;\nimport static a.C.d;", ["1 a B:B", "2 a.C d:d"]],
  ])("of %s", (path, text, expected) => {
    const shown = importsIn(path, text).map(({ line, specifier, names }) =>
      [line, specifier, ...names.map(({ imported, local }) => `${imported}:${local}`)].join(" "),
    );
    expect(shown).toEqual(expected);
  });
});

describe("imported files", () => {
  // The first file imports exactly the empty ones.
  it.each([
    [
      "relative paths",
      {
        "t/a.ts": 'import "../b.js"; import "../c"; import "../../out"; import "react"',
        "b.ts": "",
        "c/index.jsx": "",
      },
    ],
    [
      "tsconfig paths",
      {
        "app/a.ts": 'import "@lib/b"; import "c"',
        "app/tsconfig.json": '{ "extends": "../base", }',
        "base.json": '// why\n{"compilerOptions":{"baseUrl":"src","paths":{"@lib/*":["lib/*"]}}}',
        "src/lib/b.ts": "",
        "src/c.ts": "",
      },
    ],
    [
      "workspace packages",
      {
        "p/a/a.ts": 'import "@s/b"; import "@s/b/sub"; import "#own"',
        "package.json": '{"workspaces":["p/*"]}',
        "p/a/package.json": '{"imports":{"#own":"./own.js"}}',
        "p/b/package.json": '{"name":"@s/b","exports":{".":{"import":"./dist/main.js"},"./*":"./dist/*.js"}}',
        "p/b/src/main.ts": "",
        "p/b/src/sub.ts": "",
        "p/a/own.js": "",
      },
    ],
    [
      "conditional exports",
      {
        "a.js": 'require("b"); require("b/node")',
        "package.json": '{"dependencies":{"b":"file:b"}}',
        "b/package.json":
          '{"name":"b","exports":{".":{"browser":"./web.js","require":"./main.cjs"},"./node":{"node":{"import":"./n.js"}}}}',
        "b/main.cjs": "",
        "b/n.js": "",
      },
    ],
    [
      "a broken manifest",
      { "a.js": 'require("b"); require("./c")', "package.json": "{", "tsconfig.json": "null", "c.js": "" },
    ],
    [
      "Python layouts",
      {
        "tests/test_a.py": "import os, helper\nfrom shop import cart, VERSION\nfrom . import near",
        "tests/helper.py": "",
        "tests/near.py": "",
        "src/shop/cart.py": "",
        "src/shop/__init__.py": "",
      },
    ],
    [
      "Go modules",
      {
        "a/a_test.go": 'package a\nimport "x.io/m/b"',
        "go.mod": "module x.io/m",
        "a/a.go": "",
        "b/b.go": "",
        "b/b_test.go": "package b",
      },
    ],
    [
      "Rust crates",
      {
        "tests/a.rs": "mod util;\nuse my_shop::cart::total;\nfn f() { other::g(); }",
        "Cargo.toml": '[package]\nname = "my-shop"\n[dependencies]\nother = { path = "o" }',
        "src/lib.rs": "pub mod cart;",
        "src/cart.rs": "",
        "tests/util/mod.rs": "",
        "o/src/lib.rs": "",
      },
    ],
    [
      "Rust modules",
      {
        "src/a/b.rs": "use super::c::X;\nuse crate::{d, Y};\nmod e;",
        "src/a.rs": "mod b;",
        "src/a/c.rs": "",
        "src/d/mod.rs": "",
        "src/lib.rs": "",
        "src/a/b/e.rs": "",
      },
    ],
    [
      "Ruby",
      {
        "spec/a_spec.rb": "require 'shop'\nrequire_relative 'near'\ndescribe Shop::LineItem",
        ".rspec": "--require spec_helper",
        "lib/shop.rb": "",
        "spec/near.rb": "",
        "spec/spec_helper.rb": "",
        "lib/shop/line_item.rb": "",
      },
    ],
    [
      "Java packages",
      {
        "m/src/test/java/x/y/ATest.java":
          "package x.y;\nimport static x.y.z.B.f;\nimport x.y.w.*;\nimport x.y.far.D;\nclass ATest { A a; C c; }",
        "m/src/main/java/x/y/A.java": "",
        "m/src/main/java/x/y/Unused.java": "class Unused {}",
        "m/src/main/java/x/y/z/B.java": "",
        "m/src/main/java/x/y/w/C.java": "",
        "n/src/main/java/x/y/far/D.java": "",
      },
    ],
  ])("by %s", (_, files) => {
    const paths = Object.keys(files);
    expect(importedFiles(treeOf(files), paths[0]).sort()).toEqual(paths.filter((path) => files[path] === "").sort());
  });

  it("are followed through cycles, the nearest first", () => {
    const tree = treeOf({ "a.js": 'import "./b"', "b.js": 'import "./a"; import "./c"', "c.js": "" });
    expect(reachedFiles(tree, "a.js")).toEqual(["b.js", "c.js"]);
  });
});
