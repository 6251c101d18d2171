import { expect, it } from "vitest";
import { startsServer } from "../../../src/shell/servers.ts";

it.each([
  "npm run dev",
  "cd web && pnpm dev > /dev/null 2>&1",
  "npm start & sleep 2; curl localhost:3000",
  "npx vite --port 4000 | tee dev.log",
  "node src/server.js",
  "python manage.py runserver",
  "python -m http.server 8000",
  "npx tsc --watch",
  "docker compose up",
])("%s starts a server", (command) => {
  expect(startsServer(command)).toBe(true);
});

it.each([
  "./codemod.sh > /dev/null 2>&1",
  "./start-fix.sh",
  "./codemod.sh start --watch",
  "node scripts/server-codemod.js",
  "node fix.js --watch",
  "./codemod.sh | tail -5",
  "sed -i s/a/b/ test/server.test.js",
  "touch server.js",
  "npx prettier --write server.js",
  "npx vite build",
  "npm run dev & ./codemod.sh &",
])("%s does not", (command) => {
  expect(startsServer(command)).toBe(false);
});
