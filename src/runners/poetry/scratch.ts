import type { CopyPlaces } from "../../repo/scratch/facts.ts";
import type { ToolInCopy } from "../scratch.ts";

export const scratch: ToolInCopy = {
  // An environment that Poetry makes for the copy must not stay in the user's cache.
  env: ({ aside }: CopyPlaces): Record<string, string> => ({ POETRY_VIRTUALENVS_PATH: aside("poetry") }),
  environment: {
    query: (): string => "poetry env info --path",
    // Poetry ignores the active environment while conda's is called "base".
    use: (folder: string): Record<string, string> => ({ VIRTUAL_ENV: folder, CONDA_DEFAULT_ENV: "" }),
  },
};
