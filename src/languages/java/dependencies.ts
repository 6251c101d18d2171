import { type DependencyReader, matching } from "../dependencies.ts";

export const readers: readonly DependencyReader[] = [
  [
    /(?:^|\/)pom\.xml$/,
    (text): string[] =>
      (text.replace(/<!--.*?-->/gs, "").match(/<dependency>.*?<\/dependency>/gs) ?? []).map((block) =>
        ["groupId", "artifactId"].map((tag) => new RegExp(`<${tag}>\\s*([^<\\s]+)`).exec(block)?.[1]).join(":"),
      ),
  ],
  [
    /(?:^|\/)build\.gradle(?:\.kts)?$/,
    matching(
      /^[ \t]*(?:\w*(?:[iI]mplementation|[cC]ompileOnly|[rR]untimeOnly|Processor)|api)[ \t(]+(?:["']([^:"']+:[^:"']+)|(libs\.[\w.]+))/gm,
    ),
  ],
];
