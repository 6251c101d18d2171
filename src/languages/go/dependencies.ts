import { type DependencyReader, matching } from "../dependencies.ts";

export const readers: readonly DependencyReader[] = [
  [
    /(?:^|\/)go\.mod$/,
    matching(/^(?:require[ \t]+|[ \t]+)(\S+\.\S+)[ \t]+v\S+(?![^\n]*(?:\/\/ indirect|=>))(?=\s|$)/gm),
  ],
];
