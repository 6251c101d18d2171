import { expect, it } from "vitest";
import { stoppedKinds } from "../../../../../support/judge.ts";

const testOf = (holder) => `from cache import cached

class Shop:
    @cached
    def price(self, n):
        return n

def test_wrapped():
    shop = Shop()
    assert ${holder}.price.__wrapped__(shop, 3) == 3
`;

it("sees no mock where a method of the test's own class is reached through an object instead", async () => {
  const before = { "cache.py": "def cached(fn):\n    return fn\n", "tests/test_cache.py": testOf("Shop") };
  expect(await stoppedKinds(before, { "tests/test_cache.py": testOf("shop") })).not.toContain("subject-mocked");
});
