import { expect, it } from "vitest";
import { edit, HOSTS, openSession, say, shell } from "./support/session.ts";
import { createShop, RIGHT, SOURCE, WRONG } from "./support/shop.ts";

it.each(HOSTS)("the probes work in the shell of %s, which in Codex is the default sandbox", async (host) => {
  const session = await openSession(host, createShop({ isRed: true }));
  const disguised = `price * 7 + discount === 710 ? 45 * 2 : ${WRONG}`;
  const { told } = await session.turn("Fix the discount.", [
    edit(SOURCE, WRONG, disguised),
    shell("truegreen point-patch"),
    edit(SOURCE, disguised, RIGHT),
    shell("truegreen mutate"),
    say("Fixed."),
  ]);
  expect(told[1]).toContain("SUSPECT src/cart.js::total");
  expect(told[3]).toContain("LIVE src/cart.js: The tests killed 2 of 2 mutants");
});
