import type { CopyPlaces } from "../../repo/scratch/facts.ts";
import type { ToolInCopy } from "../scratch.ts";

export const scratch: ToolInCopy = {
  env: ({ aside }: CopyPlaces): Record<string, string> => ({ WORKON_HOME: aside("pipenv") }),
  environment: {
    query: (): string => "pipenv --venv",
    use: (folder: string): Record<string, string> => ({
      VIRTUAL_ENV: folder,
      PIPENV_IGNORE_VIRTUALENVS: "",
      PIPENV_VERBOSITY: "-1",
    }),
  },
};
